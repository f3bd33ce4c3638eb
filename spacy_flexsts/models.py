"""The models that ship. Once released, a model's data, thresholds and features never change."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .compare import features
from .compare.abbreviations import abbreviations, equal_amounts, joined_terms
from .compare.conflicts.minimal import MINIMAL_KINDS, minimal_differences
from .compare.conflicts.names import different_names
from .compare.conflicts.polarity import opposed_stop_words
from .compare.conflicts.roles import swapped_roles
from .compare.conflicts.values import different_values
from .compare.linking import acronyms, misspellings, translations
from .compare.model import Model
from .compare.rules import Rules
from .compare.style import STYLE
from .storage import State

MODEL_1 = Model(
    name="flexsts.Meaning.v1",
    folder=Path("data"),
    head_files="head-{lang}.json",
    rules=Rules(),
    linkers=(misspellings, acronyms),
    finders=(opposed_stop_words, different_values, different_names, swapped_roles),
    features=(
        features.COVERAGE,
        features.COVERAGES_BY_SIDE,
        features.REMAINDERS_BY_CLASS,
        features.SHARED_WEIGHT,
        features.VECTORS,
        features.TRIGRAMS,
        features.BIGRAMS,
        features.conflict_costs(
            "negation", "antonym", "number", "unit", "date", "time", "name", "role"
        ),
    ),
    fitting_features=(STYLE,),
)
MODEL_2 = replace(
    MODEL_1,
    name="flexsts.Meaning.v2",
    head_files="head-2-{lang}.json",
    relation_file="relation-2.npz",
    reads_all=True,
    embeds=True,
    rules=Rules(wordnet_strength=0.25, least_context=0.75, most_unequal_score=0.99),
    linkers=(*MODEL_1.linkers, abbreviations, joined_terms, equal_amounts, translations),
    finders=(*MODEL_1.finders, minimal_differences),
    features=(
        *(group for group in MODEL_1.features if group is not features.BIGRAMS),
        features.OVERALL,
        features.OPPOSITES,
        # A substitution costs enough already, by the words that it leaves unmatched.
        features.conflict_costs(
            *(k for k in MINIMAL_KINDS if k != "substitution"), family="details"
        ),
    ),
)
MODELS = {model.name: model for model in (MODEL_1, MODEL_2)}
DEFAULT = MODEL_2
"""The model of a new pipeline that names none."""
_FORMAT_1_CHECKSUMS = {
    "pt": "ae18c25b8304c6fb220d3b6dd70cb8053bd39657aa77ec632d00ae68198a4ae7",
    "en": "4028585e9798e55527fb50d0f7470769300461418142c5c98af48ddfb28f8089",
}
"""Format 1 records none, but only ever had these."""


def model_record(model: Model, languages: Sequence[str]) -> State:
    """What saved data records of its model."""
    return {"model": model.name, "checksums": {lang: model.checksum(lang) for lang in languages}}


def model_of_saved(state: State, lang: str, subject: str, current: Model | None = None) -> Model:
    """The model that saved data names, among those that ship and one that is at hand."""
    is_format_1 = state["format"] == 1
    name = MODEL_1.name if is_format_1 else state["model"]
    checksums = {lang: _FORMAT_1_CHECKSUMS[lang]} if is_format_1 else state["checksums"]
    model = current if current and current.name == name else MODELS.get(name)
    if model is None:
        raise ValueError(
            f"{subject} was saved with the model {name}, which this release lacks. "
            "Upgrade spacy-flexsts."
        )
    if any(model.checksum(code) != checksum for code, checksum in checksums.items()):
        raise ValueError(
            f"{subject} was saved with other data for the model {name} than is installed: the "
            "checksums differ. Reinstall spacy-flexsts, or build it again."
        )
    return model
