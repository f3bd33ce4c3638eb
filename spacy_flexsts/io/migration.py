"""Open what earlier releases saved. This is the only module that knows formats 1 and 2."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
import srsly

from ..model import DEFAULT
from ..relate.labels import SWAPPED
from ..relate.last_layer import LastLayer
from ..storage import Array, State, nest, part, unpack
from .identity import Identity, canonical

_MODEL_1 = "flexsts.Meaning.v1"
_EARLIER = "earlier-formats.npz"
"""Each model's features with their usual values, and the probes of `_carried_relations`."""


def upgraded_similarity(state: State, feature_names: Sequence[str]) -> State:
    """A similarity component's state in the current format, given its system's features."""
    heads = [
        key.removesuffix(".bias")
        for key in state
        if key.startswith("head") and key.endswith(".bias")
    ]
    if state["format"] > 2 or not (heads or part("relations", state)):
        return state
    earlier = unpack("earlier formats", DEFAULT.path(_EARLIER))
    usual = earlier[state.get("model", _MODEL_1)]
    added = [name for name in feature_names if name.startswith(("encoder:", "measure "))]
    upgraded = {key: value for key, value in state.items() if not key.startswith("relations.")}
    for head in heads:
        is_default = len(state[f"{head}.weights"]) == len(usual) + len(added)
        names = [*usual, *added] if is_default else list(feature_names)
        if len(names) != len(state[f"{head}.weights"]):
            raise ValueError(
                "The saved head was fitted for another system. Load it with its own config."
            )
        upgraded |= nest(
            head, {"names": names, "means": np.array([usual.get(x, 0.0) for x in names])}
        )
    if relations := part("relations", state):
        upgraded |= nest("relations", _carried_relations(relations, earlier).state())
    return upgraded


def _carried_relations(network: State, probes: State) -> LastLayer:
    """Format 2's fitted relation was a network over features that are gone.

    The model holds some thousands of pairs as both those features and today's. The network
    labels them, and the last layer is fitted to its labels.
    """
    from ..learn.relation_fitting import Examples, fit_layer

    def dense(name: str, x: Array) -> Array:
        return np.asarray(x @ network[f"{name}.W"].T.astype(np.float32) + network[f"{name}.b"])

    numbers = probes["numbers"] * probes["number steps"] + probes["lowest numbers"]
    numbers = ((numbers - network["mean"]) / network["spread"]).clip(-6, 6)
    cues = np.add.reduceat(
        network["cues.E"].astype(np.float32)[probes["cues"]], probes["cue starts"]
    )
    outputs = dense(
        "output", dense("narrow", dense("wide", np.hstack([numbers, cues])).clip(0)).clip(0)
    )
    # Each pair has a row for either order.
    logits = (outputs[::2] + outputs[1::2][:, SWAPPED])[probes["judged"]]
    inputs = probes["inputs"].astype(float)
    examples = Examples(inputs, logits == logits.max(axis=1, keepdims=True))
    return fit_layer(examples, DEFAULT.last_layer.logits(inputs), stiffness=3)


def upgraded_index(state: State) -> State:
    """With no checksum of a model, all that is derived from its texts is built again."""
    if state["format"] > 2:
        return state
    lacking = {"languages": [state.get("retriever.lang")], "has_labels": False}
    lacking["labels"] = [None] * len(state["ids"])
    return lacking | state | {"checksum": None}


def built_index(identity: Identity, meta: Mapping[str, Any], state: State) -> bool:
    """Whether a pipeline, with this `meta`, is set up as the one that built a saved index."""
    if state["format"] > 2:
        return bool(state["fingerprint"] == identity.fingerprint())
    if any(name.startswith("relations.") for name in identity.learnt):  # Its numbers have changed.
        glossary = list(identity.terms.get("glossary", []))
        return bool((identity.lang, glossary) == (",".join(state["languages"]), state["glossary"]))
    learnt = {k: v for k, v in identity.learnt.items() if not k.endswith((".names", ".means"))}
    named = [[meta["name"], meta["version"]], ["pipeline", "0.0.0"]]  # `spacy package` renames it.
    bases = [each + identity.base for each in named] if identity.base else [[]]
    olds = (replace(identity, base=base, learnt=learnt) for base in bases)
    return any(state["fingerprint"] in _fingerprints(each) for each in olds)


def _fingerprints(identity: Identity) -> Iterator[str]:
    """Format 1 hashed the config as it was written, so each way to write it is tried."""
    yield identity.digest(canonical(identity.system), identity.encoder)
    if identity.system is None:
        yield identity.digest({"@misc": _MODEL_1, "encoder": identity.encoder}, None)
    for spelling in (float, _as_ujson_wrote, _as_a_simple_fraction):
        yield identity.digest(_with_floats(identity.system, spelling), None)


def _with_floats(value: Any, spelling: Callable[[float], float]) -> Any:
    if isinstance(value, dict):
        # A default system had no measures in format 1, so its block had no such key.
        kept = {key: each for key, each in value.items() if key != "measures" or each}
        return {key: _with_floats(each, spelling) for key, each in kept.items()}
    return spelling(value) if isinstance(value, float) else value


def _as_ujson_wrote(value: float) -> float:
    """Older config libraries pass a float through ujson, which keeps ten digits."""
    return float(srsly.ujson.loads(srsly.ujson.dumps(value, double_precision=10)))


def _as_a_simple_fraction(value: float) -> float:
    """Undo that, for a default such as Dice's 2/3."""
    simple = float(Fraction(value).limit_denominator(1000))
    return simple if abs(simple - value) < 1e-9 else value
