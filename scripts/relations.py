"""Train the relation's head on the public sets, on written pairs and on pairs made by rule."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import typer
from thinc.api import fix_random_seed

from spacy_flexsts.compare.meaning import Meaning
from spacy_flexsts.compare.model import Model
from spacy_flexsts.index.column import top
from spacy_flexsts.learn.relation_fitting import Examples, best_temperature, train
from spacy_flexsts.models import DEFAULT
from spacy_flexsts.relate.inputs import BothWays
from spacy_flexsts.relate.labels import LABELS, stands_for
from spacy_flexsts.relate.relation_head import RelationHead
from spacy_flexsts.relate.relator import Relator
from spacy_flexsts.storage import pack, write_bytes
from spacy_flexsts.text.languages import CODES, MIXED
from spacy_flexsts.text.terms import scrambled
from spacy_flexsts.text.vector_table import unit_rows

from . import tasks, texts
from .benchmarks import pair_key, without_later_pairs
from .builders.minimal_pairs import APART, NOT_SAME, SAME, Example, Maker
from .entailment import SETS, RelationSet, held_out_keys, rows_of
from .rebuilt import analysed, rebuilt_model, tables_for

_MADE = 12_000  # pairs a language
_NEIGHBOURS = 6_000  # pairs of written messages, and as many of the other sources together
_ON_ONE_TOPIC = ("entails", "entailed", "different")
_OF_A_SOURCE = 1_500  # sentences
_WRITTEN_REPEATS = 2
_TRANSLATIONS = 3_000
_CALIBRATED = 8  # One in this many of the written pairs is held out, to calibrate on.
Prepared = list[tuple[BothWays, list[bool]]]


def public_examples(relations: RelationSet, split: str) -> list[Example]:
    rows = rows_of(relations, split)
    covered = stands_for({label for _, _, label in rows})
    if relations.name == "PAWS":  # Its look-alikes hold the same words, so neither says less.
        covered["different"] = set(APART)
    return [(a, b, tuple(covered[label])) for a, b, label in rows]


def scored_examples(lang: str) -> Iterator[Example]:
    """STS-B's scores say which pairs are equivalent, and which are far from it."""
    for a, b, gold in without_later_pairs(f"stsb/stsb-{lang}-train.csv").rows():
        if gold >= 4.8 or gold <= 3.6:
            yield a, b, SAME if gold >= 4.8 else APART if gold <= 2 else NOT_SAME


def written_examples(lang: str, split: str) -> list[Example]:
    """Split by their first texts, since several pairs may share one."""
    return [
        (a, b, (label,))
        for a, b, label in texts.written_relations(lang)
        if (scrambled(a) % _CALIBRATED == 0) == (split == "dev")
    ]


def made_examples(lang: str, count: int, seed: int) -> list[Example]:
    random, side = Random(seed), CODES.index(lang)
    sentences = [pair[side] for pair in texts.written("messages")]
    for source in texts.sentence_sources(lang):
        sentences += random.sample(source, min(len(source), _OF_A_SOURCE))
    return list(Maker(DEFAULT.knowledge(lang), sentences, random).pairs(count))


def neighbouring_examples(lang: str) -> Iterator[Example]:
    """Texts of one source that are on one topic, but too far apart to say the same.

    They are what a collection's de-duplication meets most, and the public sets have none.
    """
    random, embedder = Random(0), DEFAULT.knowledge(lang).embedder
    messages = [pair[CODES.index(lang)] for pair in texts.written("messages")]
    commands = [getattr(row, lang) for row in tasks.massive() if row.partition == "train"]
    sources = [texts.sample(commands, 5_000), *texts.sentence_sources(lang)]
    share = _NEIGHBOURS // len(sources)
    # The written messages were made to differ, so there even close ones do.
    for source, count, highest in [
        (messages, _NEIGHBOURS, 0.85),
        *((s, share, 0.76) for s in sources),
    ]:
        vectors = unit_rows(np.array([embedder.total(embedder.norms(text)) for text in source]))
        for i in random.sample(range(len(source)), min(count, len(source))):
            cosines = vectors @ vectors[i]
            nearest = top(np.where(cosines < highest, cosines, 0), 3)
            yield source[i], source[random.choice(nearest.tolist())], _ON_ONE_TOPIC


def mixed_examples() -> list[Example]:
    """Translations, and the same with a change to either side."""
    random = Random(0)
    pairs = random.sample(texts.translations(), _TRANSLATIONS) + texts.written("messages")[::2]
    found = [*scored_examples(MIXED), *((pt, en, SAME) for pt, en in pairs)]
    for side, lang in enumerate(CODES):
        maker = Maker(DEFAULT.knowledge(lang), [pair[side] for pair in pairs], random)
        for pt, en in pairs[side::2] * 2:
            if change := maker.changed(en if side else pt):
                found.append((pt, *change) if side else (change[0], en, change[1]))
    return found


def examples_in(lang: str, split: str) -> list[Example]:
    if lang == MIXED:
        return mixed_examples() if split == "train" else []
    found = [e for each in SETS if each.lang == lang for e in public_examples(each, split)]
    if split == "dev":
        return found + written_examples(lang, split)
    paraphrases = texts.translations_of_one_sentence(lang)
    if lang == "en":  # Where the first version is no question, the editor added much.
        paraphrases += [pair for pair in texts.edited_questions("dev") if pair[0].endswith("?")]
    further = [*scored_examples(lang), *((a, b, SAME) for a, b in paraphrases)]
    further += neighbouring_examples(lang)
    further = [e for e in further if pair_key(e[:2]) not in held_out_keys("dev", "test")]
    further += written_examples(lang, split) * _WRITTEN_REPEATS
    return found + further + made_examples(lang, _MADE, seed=0)


def as_inputs(model: Model, lang: str, examples: Sequence[Example]) -> Prepared:
    relator = Relator(Meaning(model), None, tables_for(model, lang))
    inputs = relator.examples(analysed(model, lang, examples))
    return [
        (pair, [label in allowed for label in LABELS])
        for pair, (_, _, allowed) in zip(inputs, examples, strict=True)
        if pair
    ]


def _prepared(model: Model, split: str, lang: str) -> Prepared:
    return as_inputs(model, lang, examples_in(lang, split))


def prepared(model: Model, split: str) -> Examples:
    with ProcessPoolExecutor(2) as pool:
        parts = pool.map(partial(_prepared, model, split), (*CODES, MIXED))
        pairs, allowed = zip(*(row for part in parts for row in part), strict=True)
    return Examples(pairs, np.array(allowed))


def fitted_head(training: Examples, dev: Examples, epochs: int = 2) -> RelationHead:
    fix_random_seed(0)
    numbers = np.array([inputs.numbers for pair in training.pairs for inputs in pair])
    start = RelationHead(numbers.mean(axis=0), numbers.std(axis=0) + 0.05, {})
    head = train(start, training, epochs=epochs, rate=1.5e-3)
    return replace(head, temperature=best_temperature(head.logits(dev.pairs), dev.allowed))


def main() -> None:
    model = rebuilt_model()
    head = fitted_head(prepared(model, "train"), prepared(model, "dev"))
    saved = pack("relation head", head.state(), compress=True)
    write_bytes(model.path(str(model.relation_file)), saved)


if __name__ == "__main__":
    typer.run(main)
