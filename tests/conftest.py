import importlib.util
import os
import shutil
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.papers.filtering import PapersAnalyser

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def need(is_there, what):
    """Skip without an outside resource, except where CI has promised it."""
    if not is_there:
        (pytest.fail if os.environ.get("FLEXSTS_TEST_ALL") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session", autouse=True)
def new_processes_start_without_torch(tmp_path_factory):
    """thinc imports PyTorch wherever it is installed, which costs each new process seconds."""
    folder = tmp_path_factory.mktemp("no-torch")
    (folder / "torch.py").write_text("raise ImportError")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def make():
    """Builds a blank pipeline; `measure` selects a symbolic system."""

    def build(lang="pt", measure=None, aligner="Maximum", terms=None, config=None, **options):
        nlp = spacy.blank(lang)
        config = dict(config or {})
        if measure:
            parts = {"measure": measure, "aligner": aligner}
            blocks = {key: {"@misc": f"flexsts.{name}.v1"} for key, name in parts.items()}
            config["system"] = {"@misc": "flexsts.Symbolic.v1"} | blocks | options
        if terms is not None:
            nlp.add_pipe("flexsts_terms", config=terms)
        nlp.add_pipe("flexsts_similarity", config=config)
        return nlp

    return build


@pytest.fixture(scope="session")
def bare(make):
    """The default pipelines by language, shared: a test must not change them."""
    return {lang: make(lang) for lang in ("pt", "en")}


@pytest.fixture(scope="session")
def sts(bare):
    def score(nlp, a, b):
        nlp = bare[nlp] if isinstance(nlp, str) else nlp
        return nlp(a)._.sts(nlp(b))

    return score


@pytest.fixture(scope="session")
def knowledge():
    return {lang: DEFAULT.knowledge(lang) for lang in ("pt", "en")}


@pytest.fixture(scope="session")
def analyse(knowledge):
    """The papers' analysis, on which the default system's builds."""
    return {lang: each.analysers[PapersAnalyser] for lang, each in knowledge.items()}


@pytest.fixture(scope="session")
def sample(root):
    """The bundled model-labelled rows, by language, with gold scores from 1 to 5."""
    from spacy_flexsts.io.datasets import read_labelled

    return {
        lang: read_labelled(root / f"examples/sample-{lang}.csv").rows() for lang in ("pt", "en")
    }


@pytest.fixture
def mirror():
    folder = os.environ.get("FLEXSTS_MIRROR")
    need(folder, "the public data: set FLEXSTS_MIRROR")
    return Path(folder)


@pytest.fixture(scope="module")
def browser():
    """Playwright holds an event loop while it runs, so it ends with its module."""
    path = shutil.which("chromium")
    need(path and importlib.util.find_spec("playwright"), "Playwright, and chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def trained():
    need(spacy.util.is_package("pt_core_news_md"), "the pipeline pt_core_news_md")
    return "pt_core_news_md"


@pytest.fixture(scope="session")
def encoder():
    name = os.environ.get("FLEXSTS_TEST_ENCODER")
    need(name, "a sentence-transformers model: set FLEXSTS_TEST_ENCODER")
    return name
