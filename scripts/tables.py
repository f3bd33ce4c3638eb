"""Rebuild the lexicons, the WordNet tables and the word vectors that the embedder starts from."""

import typer

from spacy_flexsts.io.corpus import nltk_texts
from spacy_flexsts.storage import State, pack, unpack, write_bytes
from spacy_flexsts.text.languages import CODES

from .benchmarks import training_files
from .builders.distil import Recipe, distil, vocabulary
from .builders.lexicon import compile_lexicon, public_sources
from .builders.nltk_wordnets import open_wordnet_pt, wordnet_reader
from .builders.teacher import embed, sample_sentences
from .builders.wordnet import compile_wordnet
from .rebuilt import FOLDER, rebuilt_model

app = typer.Typer()
CORPORA = {"pt": ("mac_morpho", "machado"), "en": ("abc",)}


@app.command()
def lexicon() -> None:
    model = rebuilt_model()
    for name, state in compile_wordnet(wordnet_reader(), open_wordnet_pt()).items():
        write_bytes(model.folder / f"{name}.npz", pack("wordnet", state, compress=True))
    for code in CODES:
        knowledge = model.knowledge(code)
        corpus = (text for name in CORPORA[code] for text in nltk_texts(name))
        state = compile_lexicon(public_sources(code, corpus), knowledge.wordnet)
        write_bytes(knowledge.files["lexicon"], pack("lexicon", state, compress=True))


def sentences(code: str) -> list[str]:
    """The training splits' texts, without their scores, and samples of NLTK's corpora."""
    texts = [text.strip() for data in training_files(code) for pair in data.pairs for text in pair]
    if code == "pt":
        texts += sample_sentences(nltk_texts("mac_morpho"), 40_000)
        texts += sample_sentences(nltk_texts("machado"), 15_000)
    else:
        synsets = list(wordnet_reader().all_synsets())
        texts += sample_sentences(nltk_texts("abc"), 20_000)
        texts += sample_sentences((text for each in synsets for text in each.examples()), 35_000)
        texts += sample_sentences((each.definition() for each in synsets), 20_000)
    return list(dict.fromkeys(texts))


@app.command()
def vectors(code: str) -> None:
    knowledge = rebuilt_model().knowledge(code)
    words, texts = vocabulary(unpack("lexicon", knowledge.files["lexicon"])), sentences(code)
    alone, whole = embed(words), embed(texts)
    matrix, salience = distil(knowledge, words, alone, texts, whole, Recipe())
    state = {"words": words, "salience": salience, "matrix": matrix}
    write_bytes(FOLDER.parent / f"words-{code}.npz", pack("vectors", state))


def word_vectors(code: str) -> State:
    """What `vectors` has built. It does not ship: `refine` folds it into the embedder's table."""
    return unpack("vectors", FOLDER.parent / f"words-{code}.npz")


if __name__ == "__main__":
    app()
