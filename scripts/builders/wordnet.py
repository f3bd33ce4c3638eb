"""Compile WordNet 3.0 and OpenWordNet-PT into the shipped tables."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from spacy_flexsts.storage import State, nest
from spacy_flexsts.text.languages import get_language

Synset = Any  # NLTK's
_MOST_SENSES = 12
_VAGUE = {"any", "one", "some", "something", "someone", "not", "kind", "type", "various", "act"}


def compile_wordnet(reader: Any, portuguese: Iterable[tuple[str, str]]) -> dict[str, State]:
    """The tables by file name: the synset graph, and each language's lemmas."""
    synsets = sorted(reader.all_synsets(), key=_number)
    rows = {_number(synset): row for row, synset in enumerate(synsets)}

    def rows_of(found: Iterable[Synset]) -> list[int]:
        return list(dict.fromkeys(rows[_number(synset)] for synset in found))

    relations: dict[str, Callable[[Synset], list[Synset]]] = {
        "hypernym": lambda s: s.hypernyms() + s.instance_hypernyms(),
        "hyponym": lambda s: s.hyponyms(),
        "similar": lambda s: s.similar_tos(),
        "derived": lambda s: [
            other.synset()
            for lemma in s.lemmas()
            for other in lemma.derivationally_related_forms() + lemma.pertainyms()
        ],
        "antonym": lambda s: [other.synset() for lemma in s.lemmas() for other in lemma.antonyms()],
        "head": lambda s: _gloss_head(reader, s),
    }
    graph: State = {"names": np.array(list(rows), np.int32)}
    for name, related in relations.items():
        graph |= nest(name, _lists([sorted(rows_of(related(synset))) for synset in synsets]))

    english = {name: rows_of(_significant(reader, name)) for name in reader.all_lemma_names()}
    counts = [sum(lemma.count() for lemma in synset.lemmas()) for synset in synsets]
    senses = defaultdict(list)
    for name, lemma in portuguese:
        number = "nvar".index(name[-1].replace("s", "a")) * 10**8 + int(name[:8])
        if number in rows:
            senses[lemma.lower()].append(rows[number])
    # OpenWordNet-PT has no sense frequencies, so the English synsets lend theirs.
    ranked = {k: sorted(set(v), key=lambda row: (-counts[row], row)) for k, v in senses.items()}
    return {"wordnet": graph, "wordnet-en": _lemmas(english), "wordnet-pt": _lemmas(ranked)}


def _number(synset: Synset) -> int:
    return "nvar".index(synset.pos().replace("s", "a")) * 10**8 + int(synset.offset())


def _significant(reader: Any, name: str) -> list[Synset]:
    """Leave out rare senses, in the manner of Han et al. 2013. The commonest comes first."""
    kept = []
    for pos in "nvar":
        for rank, lemma in enumerate(reader.lemmas(name, pos)):
            leads = lemma.synset().lemma_names()[0].lower() == name
            if rank == 0 or lemma.count() >= 5 or (leads and rank < 7):
                kept.append(lemma)
    return [lemma.synset() for lemma in sorted(kept, key=lambda lemma: -lemma.count())]


def _gloss_head(reader: Any, synset: Synset) -> list[Synset]:
    """The first sense of a gloss's head: the last noun of its first phrase, or its first verb."""
    pos = synset.pos().replace("s", "a")
    stop_words = get_language("en").stop_words
    candidates: list[Synset] = []
    for word in re.findall(r"[a-z]+|[,;]", re.sub(r"\([^()]*\)", "", synset.definition().lower())):
        ends_phrase = word in stop_words or word in (",", ";", "who", "used", "where")
        if candidates and (ends_phrase or pos != "n"):
            break
        if not ends_phrase and word not in _VAGUE:
            candidates += reader.synsets(word, pos)[:1]
    return candidates[-1:]


def _lemmas(senses: Mapping[str, list[int]]) -> State:
    spaced = {" ".join(re.split(r"[-_\s]+", name)): found for name, found in senses.items()}
    names = sorted(name for name in spaced if name.count(" ") <= 2)
    return {"lemmas": names} | nest("senses", _lists([spaced[n][:_MOST_SENSES] for n in names]))


def _lists(lists: Sequence[Sequence[int]]) -> State:
    return {
        "counts": np.array([len(items) for items in lists], np.uint16),
        "items": np.array([item for items in lists for item in items], np.int32),
    }
