import gzip
import math

import numpy as np
import pytest

from spacy_flexsts.io.knowledge_files import read_edges
from spacy_flexsts.papers.semantic import (
    Inferential,
    MilneWitten,
    Vectors,
    VectorsAndWordNet,
    WordNet,
)
from spacy_flexsts.papers.surface import Dice, Lexical, dice_coefficients
from spacy_flexsts.text.knowledge_base import Edge, Graph
from spacy_flexsts.text.tables import Tables
from spacy_flexsts.text.vector_table import VectorTable


@pytest.fixture
def theta(analyse, knowledge):
    def of(measure, a, b, lang="en", **tables):
        x, y = (analyse[lang](text).sentences[0] for text in (a, b))
        return measure(x, y, Tables(knowledge[lang], **tables)).item()

    return of


def test_dice_coefficient():
    # ni ig gh ht against na ac ch ht share one bigram of eight.
    assert dice_coefficients(["night", "a"], ["nacht", "night"]).tolist() == [[0.25, 1], [0, 0]]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("eu", "me", 1),
        ("eu", "ele", 0),
        ("vinte", "20", 1),
        ("123456", "123457", 0),  # alike, but other numbers
        ("presidente", "presidenta", 1),
        ("gato", "pato", 0),  # exactly 2/3 is not over it
    ],
)
def test_formula_5(theta, a, b, expected):
    assert theta(Dice(), a, b, "pt") == expected


def test_lexical_grades_lemma_stem_and_spelling(theta):
    pairs = [("dogs", "dog"), ("connection", "connect"), ("gato", "pato"), ("dog", "cat")]
    assert [theta(Lexical(), *pair) for pair in pairs] == pytest.approx([1, 0.9, 0.6, 0])


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [
        ("car", "automobile", 0),
        ("poodle", "dog", 1),  # hypernym
        ("huge", "large", 1),  # similar to
        ("destruction", "destroy", 1),  # derivation
        ("poodle", "canine", 2),  # two hypernym links
        ("huge", "enormous", 2),  # two similar-to links
        ("dog", "member", 2),  # "a member of the genus Canis"
        ("car", "banana", math.inf),
    ],
)
def test_formula_6(theta, a, b, distance):
    expected = pytest.approx(0.5 * math.exp(-0.25 * distance))
    assert theta(WordNet(), a, b) == theta(WordNet(), b, a) == expected


def test_figure_2_links_intervalo_with_tempo(make):
    nlp = make("pt", "WordNet")
    a = nlp("O time treinado por Rafa Benítez assumiu uma postura covarde no segundo tempo")
    b = nlp("O time voltou do intervalo com uma postura covarde")
    links = {(link.a.text, link.b.text): link.strength for link in a._.sts_explain(b).links}
    assert links["tempo", "intervalo"] == 0.5


def test_formula_7(theta):
    words = ["car", "automobile", "poodle", "dog", "banana"]
    table = VectorTable(words, np.array([[1, 0], [0.8, 0.6], [0, 1], [0.96, 0.28], [-1, 0]]))
    both = VectorsAndWordNet()
    assert theta(both, "car", "automobile", attached=table) == 1  # 0.8 + 0.5, capped
    assert theta(both, "poodle", "dog", attached=table) == pytest.approx(
        0.28 + 0.5 * math.exp(-0.25)
    )
    assert theta(Vectors(), "car", "banana", attached=table) == 0
    assert theta(both, "zorblatt", "zorblatts", attached=table) == 1
    assert theta(VectorsAndWordNet(use_dice=False), "zorblatt", "zorblatts", attached=table) == 0


def test_inferential_measure(theta):
    triples = [
        "cat isa pet",
        "dog isa pet",
        "dog isa canine",
        "cat capableof run",
        "dog capableof run",
    ]
    graph = Graph.from_edges(Edge(*triple.split()) for triple in triples)
    assert theta(Inferential(), "cats", "dog", graph=graph) == (1 / 2 + 1) / 2
    assert theta(Inferential(), "cat", "unlisted", graph=graph) == 0


def test_milne_and_witten(theta):
    links = {"cat": "pq", "dog": "pqrs", "rock": "t"}
    graph = Graph.from_edges(
        Edge(page, "link", to) for to, pages in links.items() for page in pages
    )
    # Eight pages: 1 - (log 4 - log 2) / (log 8 - log 2)
    assert theta(MilneWitten(), "cat", "dog", graph=graph) == pytest.approx(0.5)
    assert theta(MilneWitten(), "cat", "rock", graph=graph) == 0


def test_a_graph_measure_without_a_graph_says_what_to_do(theta):
    with pytest.raises(ValueError, match="load_graph"):
        theta(Inferential(), "cat", "dog")


def test_conceptnet_is_filtered_by_language(tmp_path):
    rows = [
        ("IsA", "pt/gato/n", "pt/animal_doméstico"),
        ("IsA", "en/cat", "en/pet"),
        ("Synonym", "pt/gato", "en/cat"),
    ]
    text = "".join(
        f'/a/[x]\t/r/{r}\t/c/{a}\t/c/{b}\t{{"weight": 1.0, "a": 2}}\n' for r, a, b in rows
    )
    path = tmp_path / "assertions.csv.gz"
    path.write_bytes(gzip.compress(text.encode()))
    assert list(read_edges(path, "pt")) == [Edge("gato", "isa", "animal doméstico")]


def test_the_real_conceptnet_sample(mirror):
    edges = list(read_edges(mirror / "conceptnet/assertions-sample.csv", "en"))
    assert Edge("hard questions", "atlocation", "test") in edges
    assert not any(edge.relation == "externalurl" for edge in edges)
