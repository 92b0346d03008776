"""What a learner makes of a drill: a table of action values, or a network."""

from itertools import pairwise
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.network import MAX_LAYERS, MAX_WIDTH, Layout

WEIGHT = np.dtype("<f4")


@attrs.frozen
class DrillPolicy:
    """A table's `widths` are its states and actions; a network's run from inputs to actions."""

    drill: str
    tabular: bool
    widths: tuple[int, ...]
    packed: bytes = attrs.field(repr=False)

    def __attrs_post_init__(self) -> None:
        layers = len(self.widths) - 1
        if not 1 <= layers <= (1 if self.tabular else MAX_LAYERS) or min(self.widths) < 1:
            raise ValueError(f"the shape {self.widths!s:.80} is impossible")
        if not self.tabular and max(self.widths) > MAX_WIDTH:
            raise ValueError(f"a layer is wider than the limit of {MAX_WIDTH}")
        biases = not self.tabular
        needed = sum((before + biases) * after for before, after in pairwise(self.widths))
        if len(self.packed) != needed * WEIGHT.itemsize:
            raise ValueError(f"the shape {self.widths} needs {needed} weights")
        if not np.isfinite(self.weights).all():
            raise ValueError("a weight is NaN or infinite")

    @property
    def weights(self) -> NDArray[np.float32]:
        """A flat copy."""
        return np.frombuffer(self.packed, WEIGHT).astype(np.float32)

    def describe(self, layout: Layout) -> None:
        layout.layers = len(self.widths) - 1
        layout.widths[: len(self.widths)] = self.widths


def table_policy(drill: str, table: NDArray[Any]) -> DrillPolicy:
    return DrillPolicy(drill, True, table.shape, table.astype(WEIGHT).tobytes())


def network_policy(drill: str, layers: list[NDArray[Any]]) -> DrillPolicy:
    """Each layer is one matrix: a row of biases, and then a row for each input."""
    widths = (len(layers[0]) - 1, *(layer.shape[1] for layer in layers))
    return DrillPolicy(drill, False, widths, b"".join(it.astype(WEIGHT).tobytes() for it in layers))
