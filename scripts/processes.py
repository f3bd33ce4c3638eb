"""Time a piece of code in a fresh process, where no cache has seen the texts."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

# thinc imports PyTorch wherever it is installed. A plain install has none, and its seconds of
# start-up would flatter our ratios.
_NO_TORCH = "import sys; sys.modules['torch'] = None; import thinc.api; del sys.modules['torch']\n"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    result: Any  # the JSON on the last line that the code printed, if any


def run(code: str, *, with_torch: bool = False) -> Run:
    start = time.perf_counter()
    command = [sys.executable, "-c", code if with_torch else _NO_TORCH + code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = process.stdout.read().splitlines() if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {code}")
    result = (
        json.loads(lines[-1]) if lines and lines[-1][:1] in "{0123456789" and lines[-1] else None
    )
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, result)


def call(module: str, function: str, *arguments: object, with_torch: bool = False) -> Run:
    code = f"import json, scripts.{module} as m; print(json.dumps(m.{function}(*{arguments!r})))"
    return run(code, with_torch=with_torch)


def flexsts(*arguments: object) -> Run:
    return run(f"from spacy_flexsts.cli import app; app({list(map(str, arguments))!r})")
