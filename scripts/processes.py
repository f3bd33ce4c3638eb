"""Time a piece of code in a fresh process, where no cache has seen the texts."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "RAYON")}
_SAMPLING = 0.25  # seconds between two looks at the memory


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # at the peak, with any workers
    result: Any  # the JSON on the last line that the code printed, if any


def run(code: str, *, with_torch: bool = False) -> Run:
    """It runs the installed package, which may be compiled, and not the checkout's source."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-P", "-c", f"import sys; sys.path.append('.'); {code}"]
    with tempfile.TemporaryDirectory() as folder:
        # thinc imports PyTorch wherever it is installed. A plain install has none, and its seconds
        # of start-up would flatter our ratios.
        if not with_torch:
            (Path(folder) / "torch.py").write_text("raise ImportError")
        paths = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": paths}
        process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        output = None
        while output is None:
            peak = max(peak, _memory(process))
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=_SAMPLING)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    last = ["", *output.splitlines()][-1]
    is_json = last[:1].isdigit() or last.startswith("{")
    return Run(time.perf_counter() - start, peak / 2**20, json.loads(last) if is_json else None)


def _memory(process: Any) -> int:
    """The bytes that a process and its workers hold now."""
    with suppress(psutil.Error):
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    return 0


def call(module: str, function: str, *arguments: object, with_torch: bool = False) -> Run:
    code = f"import json, scripts.{module} as m; print(json.dumps(m.{function}(*{arguments!r})))"
    return run(code, with_torch=with_torch)


def flexsts(*arguments: object) -> Run:
    return run(f"from spacy_flexsts.cli import app; app({list(map(str, arguments))!r})")
