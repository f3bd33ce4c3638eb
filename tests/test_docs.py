"""Runs each page's examples in order. A comment after a print gives what it must print."""

import io
import re
import shlex
import shutil
import subprocess
import tarfile

import pytest
from typer.testing import CliRunner

from spacy_flexsts.cli import app

PAGES = ["README.md", *(f"docs/{x}.md" for x in ("guide", "helpdesk", "recipes", "architecture"))]


def run_examples(page):
    """Yields each block of Python once it has run."""
    names = {"__name__": "example"}
    for kind, code in re.findall(r"```(python|sh)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if kind == "python":
            exec(code, names)
            yield code
            continue
        for line in code.splitlines():
            done = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
            assert done.exit_code == 0, done.output


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(root, page, tmp_path, monkeypatch, capsys):
    shutil.copytree(root / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    printed = [(code, capsys.readouterr().out.splitlines()) for code in run_examples(root / page)]
    assert printed
    for code, lines in printed:
        assert lines == re.findall(r"(?m)^print\(.*\)  # (.*)", code)


@pytest.mark.parametrize("release", ["ceeca41", "b6aa3bf"])
def test_the_examples_of_each_released_manual_still_run(root, release, tmp_path, monkeypatch):
    """What they print may have changed, since scores may improve."""
    asked = ["git", "archive", release, "README.md", "docs", "examples"]
    archive = shutil.which("git") and subprocess.run(asked, cwd=root, capture_output=True).stdout
    if not archive:
        pytest.skip("needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    pages = [tmp_path / page for page in PAGES if (tmp_path / page).exists()]
    assert sum(len(list(run_examples(page))) for page in pages) > 5
