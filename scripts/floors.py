"""Fail if a system in metrics/evaluate.json has fallen under the accuracy that it must keep."""

import json
import sys

from .results import METRICS

FLOORS = {
    "default_pt": {"ASSIN BR": 0.74, "ASSIN PT": 0.76, "ASSIN 2": 0.78, "STS-B pt": 0.77},
    "default_en": {"STS-B en": 0.81, "SemEval-15": 0.81},
    "dice_baseline": {"ASSIN BR": 0.67, "ASSIN PT": 0.69},
    "lsa": {"ASSIN BR": 0.65, "ASSIN PT": 0.65},
    "wordnet_lsa": {"ASSIN BR": 0.66, "ASSIN PT": 0.66},
    "machine_learning": {"ASSIN BR": 0.69, "ASSIN PT": 0.70},
    "iterative": {"SemEval-15": 0.70},
}


def main() -> None:
    results = json.loads((METRICS / "evaluate.json").read_text())
    short = [
        f"{system} on {test}: {found:.4f}, under {floor}"
        for system, floors in FLOORS.items()
        for test, floor in floors.items()
        if (found := results[system][test]["pearson"]) < floor
    ]
    sys.exit("\n".join(short) or None)


if __name__ == "__main__":
    main()
