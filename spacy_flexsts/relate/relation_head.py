"""The relation's head: a small thinc network over numbers and cues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from thinc.api import (
    Dropout,
    Embed,
    Linear,
    Model,
    NumpyOps,
    Ragged,
    Relu,
    chain,
    reduce_sum,
    with_array,
)

from ..compare.head import Network, row_by_row
from ..storage import Array, State
from .inputs import CUE_ROWS, BothWays
from .labels import LABELS, SWAPPED

_CUE_WIDTH, _WIDE, _NARROW = 24, 160, 64
_DROPOUT = 0.25


@dataclass(frozen=True, eq=False)
class RelationHead:
    """It reads a pair both ways round and adds the two, so swapping the texts swaps its answer."""

    mean: Array  # of each number in the training pairs
    spread: Array
    parameters: State  # by "layer.parameter"; empty for a head that is still to be trained
    temperature: float = 1.0  # divides the logits, so that the probabilities are calibrated

    def network(self) -> Network:
        """A new thinc model from `batch`'s inputs to logits, with any parameters set."""
        layers: dict[str, Any] = {
            "cues": Embed(_CUE_WIDTH, CUE_ROWS),
            "wide": Relu(_WIDE, len(self.mean) + _CUE_WIDTH),
            "narrow": Relu(_NARROW, _WIDE),
            "output": Linear(len(LABELS), _NARROW),
        }
        bag: Any = chain(with_array(layers["cues"]), reduce_sum())
        joined: Network = Model("numbers and cues", _joined, layers=[bag])
        network: Network = chain(
            joined, layers["wide"], Dropout(_DROPOUT), layers["narrow"], layers["output"]
        )
        for node in network.walk():
            node.ops = NumpyOps(use_blis=False)  # on the CPU, wherever the rest of a pipeline runs
        for name, layer in layers.items():
            network.set_ref(name, layer)
            if not self.parameters:
                layer.initialize()
            for parameter in layer.param_names if self.parameters else ():
                layer.set_param(
                    parameter, self.parameters[f"{name}.{parameter}"].astype(np.float32)
                )
        return network

    def with_parameters_of(self, network: Network, temperature: float = 1.0) -> "RelationHead":
        parameters = {
            f"{name}.{parameter}": np.asarray(
                network.get_ref(name).get_param(parameter), np.float16
            )
            for name in network.ref_names
            for parameter in network.get_ref(name).param_names
        }
        return RelationHead(self.mean, self.spread, parameters, temperature)

    def batch(self, pairs: Sequence[BothWays]) -> tuple[Array, Ragged]:
        """Rows 2p and 2p + 1 are pair p, each way round."""
        rows = [inputs for pair in pairs for inputs in pair]
        numbers = (np.array([row.numbers for row in rows]) - self.mean) / self.spread
        cues: Any = np.concatenate([row.cues for row in rows]).astype(np.uint64)
        lengths: Any = np.array([len(row.cues) for row in rows], np.int32)
        return numbers.clip(-6, 6), Ragged(cues, lengths)

    def logits(self, pairs: Sequence[BothWays]) -> Array:
        return joint_logits(self._predictor.predict(self.batch(pairs))) / self.temperature

    def probabilities(self, pairs: Sequence[BothWays]) -> Array:
        """Shape (pairs, LABELS)."""
        return np.asarray(NumpyOps().softmax(self.logits(pairs).astype(float)))

    @cached_property
    def _predictor(self) -> Network:
        return row_by_row(self.network())

    def __reduce__(self) -> tuple[Any, ...]:
        return RelationHead, (self.mean, self.spread, self.parameters, self.temperature)

    def state(self) -> State:
        return {
            "mean": self.mean,
            "spread": self.spread,
            "temperature": self.temperature,
        } | self.parameters

    @classmethod
    def from_state(cls, state: State) -> "RelationHead":
        parameters = {name: value for name, value in state.items() if "." in name}
        return cls(state["mean"], state["spread"], parameters, state["temperature"])


def joint_logits(outputs: Array) -> Array:
    """Each pair's logits, from the network's outputs for it both ways round."""
    return np.asarray(outputs[::2] + outputs[1::2][:, SWAPPED])


def _joined(
    model: Network, inputs: tuple[Array, Ragged], is_train: bool
) -> tuple[Array, Callable[[Array], Any]]:
    """The numbers, and beside them the sum of the cues' vectors."""
    numbers, cues = inputs
    summed, backprop = model.layers[0](cues, is_train)
    width = numbers.shape[1]
    return np.hstack([numbers, summed]), lambda gradient: backprop(gradient[:, width:].copy())
