"""Train the judge into training/model/. It takes hours, and goes on from where it was stopped."""

from pathlib import Path
from random import Random

import torch
import typer
from transformers import AutoTokenizer

from spacy_flexsts.relate.vocabulary import Vocabulary
from spacy_flexsts.storage import pack, write_bytes

from .. import texts
from ..rebuilt import rebuilt_model
from .entries import choose_entries
from .examples import Sources
from .network import BASE, Network
from .training import Round, in_parts, train
from .translations import mixtures

_FIRST = {"families": 40, "claims": 7, "written": 14, "messages": 3, "edits": 6, "paws": 7}
_FIRST |= {"assin": 7, "assin_2": 4, "inferbr": 7, "inferences": 2, "rewrites": 1, "scored": 2}
_LATER = {"families": 42, "neighbours": 14, "claims": 11, "written": 2, "messages": 3, "edits": 3}
_LATER |= {"paws": 6, "assin": 5, "assin_2": 4, "inferbr": 5, "inferences": 3, "scored": 2}
_LAST = _LATER | {"families": 40, "neighbours": 11, "messages": 5, "edits": 4, "near_misses": 4}
ROUNDS = (
    Round("first", _FIRST, 48_000, (9e-5, 7e-5)),
    Round("second", _LATER, 84_000, (8e-5, 4e-5), units=1_216),
    Round("third", _LAST, 40_000, (5e-5, 3.5e-5)),
    Round("fourth", _LAST | {"neighbours": 14, "obligations": 2}, 48_000, (3.5e-5, 0)),
)


def main(share: float = 1.0, checkpoints: Path = Path("training/judge")) -> None:
    """`share` shortens every round, for a trial."""
    model, checkpoints = (
        rebuilt_model(),
        checkpoints / f"share-{share}" if share < 1 else checkpoints,
    )
    pt, en = model.knowledge("pt"), model.knowledge("en")
    written = texts.written("messages") + texts.written("terms") + texts.written_translations()
    translations = mixtures(pt, en, texts.translations() + written)
    entries = choose_entries(AutoTokenizer.from_pretrained(BASE).get_vocab(), pt, en, translations)
    vocabulary, network = Vocabulary(entries.pieces, entries.portuguese), Network(entries)
    for plan in ROUNDS:
        checkpoint, random = checkpoints / f"{plan.name}.pt", Random(plan.name)
        if checkpoint.with_suffix(".done").exists():
            network.restore(torch.load(checkpoint)["network"])
            continue
        torch.manual_seed(0)
        drawn = Sources(model, random).draw(plan.shares, round(share * plan.examples))
        parts = in_parts([example for _, example in drawn], model, vocabulary, random)
        for line in train(network, parts, plan, checkpoint):
            print(line, flush=True)
        checkpoint.with_suffix(".done").touch()
    write_bytes(model.path("judge.npz"), pack("judge", network.exported()))


if __name__ == "__main__":
    typer.run(main)
