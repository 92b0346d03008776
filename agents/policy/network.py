"""The forward pass of a trained network: dense layers with ReLU between them."""

from typing import Annotated

import numpy as np

from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Record, Single

MAX_LAYERS = 8
MAX_WIDTH = 512
MAX_MATCH_WEIGHTS = 1 << 15  # in each network that a playbook holds

Scratch = Annotated[Array[Single], 2 * MAX_WIDTH]


class Layout(Record):
    """Weights are flat: for each layer its biases, then a row for each of its inputs."""

    layers: int
    widths: Annotated[Array[int], MAX_LAYERS + 1]  # the inputs come first


class Network(Record):
    """With no layers, there is none."""

    layout: Layout
    weights: Annotated[Array[Single], MAX_MATCH_WEIGHTS]


@kernel
def forward(layout: Layout, weights: Array[Single], scratch: Array[Single]) -> Array[Single]:
    """The outputs for the inputs at the start of `scratch`, which it overwrites."""
    inputs, outputs = scratch[:MAX_WIDTH], scratch[MAX_WIDTH:]
    at = np.uint64(0)  # unsigned indices need no check, which lets the loops use vector units
    for layer in range(layout.layers):
        width = np.uint64(layout.widths[layer + 1])
        for unit in range(width):
            outputs[unit] = weights[at + unit]  # type: ignore[call-overload]
        for source in range(layout.widths[layer]):
            at += width
            value = inputs[source]
            if layer == 0 or value > 0.0:
                for unit in range(width):
                    outputs[unit] += value * weights[at + unit]  # type: ignore[call-overload]
        at += width
        inputs, outputs = outputs, inputs
    return inputs[: layout.widths[layout.layers]]


@kernel
def best_of(values: Array[Single]) -> int:
    best = 0
    for index in range(len(values)):
        if values[index] > values[best]:
            best = index
    return best
