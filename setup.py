"""Compile the modules that scoring spends its time in, if this machine has a C compiler.

They are ordinary Python, and give the same results uncompiled. FLEXSTS_COMPILE=0 skips the step,
and FLEXSTS_COMPILE=1 makes its failure an error. All other settings are in pyproject.toml.
"""

import os
import shutil
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext

CHOICE = os.environ.get("FLEXSTS_COMPILE")
PACKAGE = Path("spacy_flexsts")
COMPILED = {
    ".": "batching memo",
    "text": "analyser calendar courtesy embedder exact_tokens grammar lexicon lists numbers "
    "phrases profile quantities sameness terms thesaurus tokens wordnet",
    "compare": "abbreviations alignment comparison evidence features linking matching meaning "
    "passages phrase_links rules",
    "compare/conflicts": "conflict edits finders minimal polarity roles small_words "
    "substitutions swaps values",
    "papers": "filtering",  # A compiled class can only have compiled subclasses.
}
# The build has none of the package's dependencies, so their types are unknown to it.
MYPY_FLAGS = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]


class SideBySide(build_ext):
    """setuptools compiles one extension's files in turn, and nearly all of ours are in one."""

    def build_extensions(self) -> None:
        in_turn = self.compiler.compile

        def side_by_side(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda source: in_turn([source], **options)[0], sources))

        self.compiler.compile = side_by_side
        super().build_extensions()


def build(extensions: list[Extension], scratch: str) -> str:
    """Returns the folder of what was built."""
    command = SideBySide(Distribution({"ext_modules": extensions}))
    command.build_temp, command.build_lib = f"{scratch}/objects", f"{scratch}/built"
    command.parallel = True
    command.ensure_finalized()
    command.run()
    return command.build_lib


def compile_into(folder: Path) -> None:
    """The compiled modules depend on each other, so the folder gets all of them or none."""
    from mypyc.build import mypycify

    paths = [
        str(PACKAGE / part / f"{name}.py") for part in COMPILED for name in COMPILED[part].split()
    ]
    with tempfile.TemporaryDirectory() as scratch:
        extensions = mypycify(
            [*MYPY_FLAGS, f"--cache-dir={scratch}/types", *paths],
            group_name=f"{PACKAGE}.compiled",
            target_dir=f"{scratch}/c",
            multi_file=True,
            opt_level="1",  # A higher one takes longer to build, and runs no faster.
            debug_level="0",
        )
        extensions[0].include_dirs.append(f"{scratch}/c/{PACKAGE}")  # the group's own headers
        shutil.copytree(build(extensions, scratch), folder, dirs_exist_ok=True)


def has_compiler() -> bool:
    """Whether a module that includes Python's headers can be built."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "trial.c"
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return NULL; }")
        try:
            build([Extension("trial", [str(source)])], scratch)
        except Exception:
            return False
    return True


class Compile(build_ext):
    """An editable install stays plain Python, since a compiled module would hide any edit."""

    def run(self) -> None:
        folder = Path(self.build_lib)
        for earlier in [*folder.glob(f"{PACKAGE}/**/*.so"), *folder.glob(f"{PACKAGE}/**/*.pyd")]:
            earlier.unlink()
        if self.editable_mode:
            return
        try:
            compile_into(folder)
        except (Exception, SystemExit) as error:  # mypyc exits on code that it cannot compile.
            if CHOICE == "1":
                raise
            warnings.warn(f"spacy-flexsts stays plain Python, and slower: {error}", stacklevel=1)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


if CHOICE == "1" or (CHOICE != "0" and has_compiler()):
    setup(distclass=PlatformDistribution, cmdclass={"build_ext": Compile})
else:
    setup()
