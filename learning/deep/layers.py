"""Dense layers in JAX, and their way to and from a `DrillPolicy`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import jax
import numpy as np
import optax
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy

Layers = list[Any]
"""For each layer one matrix: a row of biases, and then a row for each input."""

Tree = Any  # arrays in nested lists, tuples and dictionaries
MAX_GRADIENT = 10.0
OPTIMISER = optax.chain(optax.clip_by_global_norm(MAX_GRADIENT), optax.scale_by_adam())


def new_layers(widths: Sequence[int], rng: np.random.Generator, last_scale: float = 1.0) -> Layers:
    """He's initialisation. A small `last_scale` starts the outputs near zero."""
    layers = [
        np.vstack([np.zeros(after), rng.normal(0.0, (2.0 / before) ** 0.5, (before, after))])
        for before, after in pairwise(widths)
    ]
    layers[-1] *= last_scale
    return [layer.astype(np.float32) for layer in layers]


def outputs_of(layers: Layers, inputs: jax.Array) -> jax.Array:
    for depth, layer in enumerate(layers):
        inputs = (jax.nn.relu(inputs) if depth else inputs) @ layer[1:] + layer[0]
    return inputs


def descend(weights: Tree, gradients: Tree, moments: Tree, rates: dict[str, Any]) -> Tree:
    """One step of Adam, with a rate for each part of the network. Also returns the moments."""
    changes, moments = OPTIMISER.update(gradients, moments)
    stepped = {
        part: [layer - rate * change for layer, change in zip(weights[part], changes[part])]
        for part, rate in rates.items()
    }
    return stepped, moments


def layers_of(policy: DrillPolicy) -> Layers:
    shapes = [(before + 1, after) for before, after in pairwise(policy.widths)]
    ends = np.cumsum([rows * columns for rows, columns in shapes])
    return [part.reshape(shape) for part, shape in zip(np.split(policy.weights, ends), shapes)]


def leaves_of(tree: Tree) -> list[NDArray[Any]]:
    return [np.asarray(leaf) for leaf in jax.tree.leaves(tree)]


def with_leaves(tree: Tree, leaves: list[NDArray[Any]]) -> Tree:
    """A tree of the shape of `tree`, from the start of `leaves`, which are taken off."""
    return jax.tree.map(lambda _: leaves.pop(0), tree)
