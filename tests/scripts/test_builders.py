"""The builders of a model's tables, on inputs small enough to check by eye."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.builders import teacher
from scripts.builders.calibration import LEAST_PENALTY, calibrate
from scripts.builders.distil import Recipe, distil, vocabulary
from scripts.builders.lexicon import Sources, compile_lexicon
from scripts.builders.wordnet import compile_wordnet
from spacy_flexsts.storage import pack
from spacy_flexsts.text.knowledge import Knowledge
from spacy_flexsts.text.vector_table import unit_rows


@dataclass
class Synset:
    """Stands for NLTK's noun synset, and for its one lemma too."""

    name: str
    number: int
    gloss: str = ""
    above: list = field(default_factory=list)

    def __getattr__(self, method):
        answers = {
            "pos": "n",
            "offset": self.number,
            "definition": self.gloss,
            "hypernyms": self.above,
        }
        answers |= {"lemmas": [self], "synset": self, "count": 1, "lemma_names": [self.name]}
        return lambda: answers.get(method, [])


@pytest.fixture
def built(tmp_path):
    """A language's knowledge, from a WordNet of two synsets."""
    animal = Synset("animal", 10)
    synsets = [Synset("cat", 20, "a small animal that purrs", [animal]), animal]

    def named(name, pos):
        return [each for each in synsets if each.name == name and pos == "n"]

    names = [each.name for each in synsets]
    reader = SimpleNamespace(
        all_synsets=lambda: synsets, all_lemma_names=lambda: names, lemmas=named, synsets=named
    )
    for name, state in compile_wordnet(
        reader, [("00000020-n", "Gato"), ("00000099-n", "x")]
    ).items():
        (tmp_path / f"{name}.npz").write_bytes(pack("wordnet", state))
    return Knowledge(tmp_path, "pt")


def test_wordnet(built):
    wordnet = built.wordnet
    (cat,) = wordnet.senses("gato")
    assert (wordnet.lemmas, wordnet.name(cat)) == (("gato",), "00000020-n")
    assert (
        wordnet.follow("hypernym", [cat])
        == wordnet.follow("head", [cat])
        == {wordnet.synset("00000010-n")}
    )


def test_lexicon(built):
    frequency = {"você": 1e-2, "gatos": 1e-3, "recife": 1e-4, "voce": 1e-5, "gatoss": 1e-7}
    lemma_of, is_known = (
        lambda word: {"gatos": "gato"}.get(word, word),
        {"você", "gatos", "recife"}.__contains__,
    )
    state = compile_lexicon(
        Sources(frequency, lemma_of, is_known, ["em Recife, de Recife"]), built.wordnet, 3
    )
    built.files["lexicon"].write_bytes(pack("lexicon", state))
    word = built.lexicon.word
    assert (word("gatos").lemma, word("gatos").pos, word("recife").pos) == ("gato", "NOUN", "PROPN")
    assert (built.lexicon.accented("voce"), word("gatoss").base) == ("você", "gatos")
    assert vocabulary(state, forms=1) == ["você", "gato", "recife"]


def test_distilled_vectors_learn_from_sentences_what_the_words_alone_do_not_show(knowledge):
    pytest.importorskip("torch", reason="needs the encoder extra")
    words = ["cat", "cats", "tax", "river", "green", "piano"]
    alone = np.random.default_rng(0).normal(size=(6, 8)).astype(np.float32)
    in_sentences = alone[[0, 0, 2, 3, 4, 2]]  # There piano is used as tax is.
    recipe = Recipe(dimensions=5, epochs=150, batch=6)
    matrix, salience = distil(knowledge["en"], words, alone, words, in_sentences, recipe)
    units = unit_rows(matrix)
    assert (matrix.dtype, salience.shape) == (np.int8, (6,))
    assert units[2] @ units[5] > 0.9 > units[2] @ units[3]


def test_the_teacher_is_asked_about_each_text_once(tmp_path, monkeypatch):
    asked = []

    def encode(texts, batch_size):
        asked.extend(texts)
        return np.array([[len(text)] for text in texts])

    model = SimpleNamespace(bfloat16=lambda: SimpleNamespace(encode=encode))
    monkeypatch.setattr(teacher, "load_model", lambda name: model)
    monkeypatch.setattr(teacher, "_SHARD", 1)
    teacher.embed(["a", "bb", "a"], "ours/first", tmp_path)
    assert teacher.embed(["ccc", "a"], "ours/first", tmp_path).tolist() == [[3], [1]]
    assert asked == ["a", "bb", "ccc"]
    assert len(list(tmp_path.glob("first/*.npz"))) == 3
    teacher.embed(["a"], "ours/second", tmp_path)
    assert asked[3:] == ["a"]
    assert teacher.sample_sentences(["Too short. This one is long enough."], 9) == [
        "This one is long enough."
    ]


def test_calibration_is_monotone_and_keeps_the_least_penalty():
    x = np.random.default_rng(0).random((300, 3)) * [1, 1, -0.01]
    gold = x[:, 0] ** 2 - 0.1 * x[:, 1] + 0.1
    head = calibrate(x, gold, ["a: rises", "b: falls", "conflicts: idle"])
    assert np.abs(head.predict(x) - gold).mean() < 0.04
    assert head.hidden.weights.min() >= 0
    assert head.weights[2] >= LEAST_PENALTY - 1e-6
