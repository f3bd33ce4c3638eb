"""Time a piece of code in a fresh process, where no cache has seen the texts."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

# thinc imports PyTorch wherever it is installed. A plain install has none, and its seconds of
# start-up would flatter our ratios.
_NO_TORCH = "import sys; sys.modules['torch'] = None; import thinc.api; del sys.modules['torch']\n"
# Linux's own high-water mark: getrusage would include the memory of this, the parent process.
_PEAK = """import atexit
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    result: Any  # the number on the last line that the code printed, if any


def run(code: str, *, with_torch: bool = False) -> Run:
    start = time.perf_counter()
    command = [sys.executable, "-c", _PEAK + _NO_TORCH * (not with_torch) + code]
    *lines, peak = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()
    is_json = lines and lines[-1][:1].isdigit()
    return Run(
        time.perf_counter() - start, int(peak) / 1024, json.loads(lines[-1]) if is_json else None
    )


def call(module: str, function: str, *arguments: object, with_torch: bool = False) -> Run:
    code = f"import json, scripts.{module} as m; print(json.dumps(m.{function}(*{arguments!r})))"
    return run(code, with_torch=with_torch)


def flexsts(*arguments: object) -> Run:
    return run(f"from spacy_flexsts.cli import app; app({list(map(str, arguments))!r})")
