"""What keeps the work linear. `python -m scripts.speed growth` shows the times."""

from random import Random

import numpy as np
import pytest

from spacy_flexsts.compare import partners
from spacy_flexsts.model import DEFAULT


def test_a_ruled_line_counts_as_one_stroke(analyse):
    text = analyse["en"]("total " + "=" * 10_000 + " " + "-+" * 10_000 + " due")
    assert [term.text for term in text.terms()] == ["total", "=", "+", "due"]


def test_a_sentence_of_a_long_text_chooses_among_few_and_still_finds_its_twin(analyse):
    lines = [f"job {i % 50} ended on node {i // 50 + 100}." for i in range(2_500)]
    order = np.random.default_rng(0).permutation(len(lines)).tolist()
    a, b = (analyse["en"](" ".join(side)).sentences for side in (lines, [lines[i] for i in order]))
    assert max(len(columns) for _, columns in partners._blocks(a, b)) <= partners.MOST_CONSIDERED
    assert {(i, j) for j, i in enumerate(order)} <= set(partners.partner_pairs(a, b, 1))


def test_a_run_of_symbols_is_one_term_and_too_many_are_refused():
    analyse = DEFAULT.knowledge("en").analyser
    assert len(analyse("".join(Random(0).choices("+=<>", k=5_000))).terms()) == 1
    with pytest.raises(ValueError, match="300,001 words and symbols"):
        analyse("x " * 300_001)
