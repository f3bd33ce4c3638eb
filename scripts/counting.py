"""Given as `--code`, this counts the pairs that the judge reads, in a command and its workers."""

import os
from collections.abc import Sequence
from pathlib import Path

from spacy_flexsts.relate.judge import Judge
from spacy_flexsts.relate.vocabulary import Coded
from spacy_flexsts.storage import Array

_logits = Judge.logits


def counted(judge: Judge, pairs: Sequence[Coded]) -> Array:
    """The file grows by one byte for each pair."""
    with Path(os.environ["JUDGED_PAIRS"]).open("ab") as file:
        file.write(bytes(len(pairs)))
    return _logits(judge, pairs)


if _logits.__name__ != counted.__name__:  # A command may run this file twice.
    Judge.logits = counted  # type: ignore[method-assign, assignment]
