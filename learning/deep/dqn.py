"""Double DQN with duelling heads and prioritised replay. Each of the three can be switched off."""

import functools
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy, network_policy
from touchline.learning.deep.courses import DqnCourse
from touchline.learning.deep.layers import (
    OPTIMISER,
    Tree,
    descend,
    layers_of,
    leaves_of,
    new_layers,
    outputs_of,
    with_leaves,
)
from touchline.learning.lessons import Exploration, Problem, Steps, between

LAST_LAYER_SCALE = 0.1
LEAST_ERROR = 0.01  # so that every step can be drawn again
HUBER_FROM = 10.0  # errors up to here count as squares, so that Q is a mean and not a median
VALUE_FIRST_RATE = 2e-3


def q_values(course: DqnCourse, weights: Tree, seen: jax.Array) -> jax.Array:
    shared = jax.nn.relu(outputs_of(weights["shared"], seen))
    advantages = outputs_of(weights["advantage"], shared)
    if not course.duelling:
        return advantages
    value = outputs_of(weights["value"], shared)
    return value + advantages - advantages.mean(axis=-1, keepdims=True)


def _pick(values: jax.Array, actions: jax.Array) -> jax.Array:
    return jnp.take_along_axis(values, actions[:, None], axis=1)[:, 0]


@functools.partial(jax.jit, static_argnums=0)
def _study(course: DqnCourse, state: Tree, batches: Steps, importance: Tree, rates: Tree) -> Tree:
    """One update for each batch. Returns the new state, and the error of every step."""

    def update(state: Tree, lesson: Tree) -> Tree:
        (weights, target, moments), (steps, importance) = state, lesson
        later = q_values(course, target, steps.next_seen)
        chooser = q_values(course, weights, steps.next_seen) if course.double else later
        future = jnp.where(steps.terminal, 0.0, _pick(later, chooser.argmax(axis=1)))
        aim = steps.rewards + course.discount * future

        def loss(weights: Tree) -> tuple[jax.Array, jax.Array]:
            errors = _pick(q_values(course, weights, steps.seen), steps.actions) - aim
            return (importance * optax.huber_loss(errors, delta=HUBER_FROM)).mean(), errors

        gradients, errors = jax.grad(loss, has_aux=True)(weights)
        weights, moments = descend(weights, gradients, moments, rates)
        target = optax.incremental_update(weights, target, course.target_share)
        return (weights, target, moments), errors

    return jax.lax.scan(update, state, (batches, importance))


class Memory:
    """The latest steps, in a ring. A new step has the highest priority, so it is drawn soon."""

    def __init__(self, size: int, features: int) -> None:
        seen, flags = np.zeros((size, features), np.float32), np.zeros(size, bool)
        actions, rewards = np.zeros(size, np.int32), np.zeros(size, np.float32)
        self.steps = Steps(seen, actions, rewards, seen.copy(), flags, flags.copy())
        self.priorities = np.zeros(size)
        self.added = np.zeros((), np.int64)

    def add(self, steps: Steps) -> None:
        places = (self.added + np.arange(len(steps.actions))) % len(self.priorities)
        for kept, new in zip(self.steps, steps):
            kept[places] = new
        self.priorities[places] = self.priorities.max() or 1.0
        self.added += len(places)

    def draw(self, shape: tuple[int, int], rng: np.random.Generator) -> NDArray[np.intp]:
        """Places in proportion to their priorities."""
        totals = self.priorities.cumsum()
        evenly = (np.arange(shape[0] * shape[1]) + rng.random()) / (shape[0] * shape[1])
        return rng.permutation(totals.searchsorted(evenly * totals[-1])).reshape(shape)


class DqnStudent:
    def __init__(
        self, problem: Problem, course: DqnCourse, seed: int, start: DrillPolicy | None = None
    ) -> None:
        """With `start`, the shared layer and the advantage head are that policy's."""
        self.lesson_steps = course.lesson_steps
        self._problem, self._course, self._seed = problem, course, seed
        rng, depth = np.random.default_rng(seed), len(course.shared)
        widths = (problem.features, *course.shared, *course.head, problem.actions)
        layers = layers_of(start) if start else new_layers(widths, rng, LAST_LAYER_SCALE)
        depth = min(depth, len(layers) - 1)
        value = new_layers((layers[depth - 1].shape[1], *course.head, 1), rng, LAST_LAYER_SCALE)
        weights = {"shared": layers[:depth], "advantage": layers[depth:], "value": value}
        self._state = weights, weights, OPTIMISER.init(weights)
        self._memory = Memory(course.memory, problem.features)
        self._probe = np.zeros((course.lesson_steps, problem.features), np.float32)

    def learn(self, steps: Steps, progress: float) -> None:
        course, memory, steps = self._course, self._memory, steps.in_one_row()
        lesson = int(memory.added) // course.lesson_steps
        if lesson == 0:
            self._probe[:] = steps.seen
        memory.add(steps)
        updates = max(course.lesson_steps // course.steps_per_update, 1)
        places = memory.draw((updates, course.batch), np.random.default_rng([self._seed, lesson]))
        importance = memory.priorities[places] ** -between(course.first_correction, 1.0, progress)
        importance = (importance / importance.mean()).astype(np.float32)
        rate = between(course.first_rate, course.last_rate, progress)
        rates = {"shared": rate, "advantage": rate, "value": rate}
        if lesson < course.value_first:
            rates = {"shared": 0.0, "advantage": 0.0, "value": VALUE_FIRST_RATE}
        batches = Steps(*(array[places] for array in memory.steps))
        self._state, errors = _study(course, self._state, batches, importance, rates)
        if course.prioritised:
            memory.priorities[places] = (np.abs(errors) + LEAST_ERROR) ** course.priority_power

    def policy(self) -> DrillPolicy:
        """The value head adds the same to every action, so the choice needs only the rest."""
        weights = self._state[0]
        return network_policy(
            self._problem.drill, leaves_of([weights["shared"], weights["advantage"]])
        )

    def exploration(self, progress: float) -> Exploration:
        course, fallen = self._course, progress / self._course.exploration_falls
        return Exploration(between(course.first_exploration, course.last_exploration, fallen))

    def best_values(self) -> float:
        probe = jnp.asarray(self._probe)
        return float(q_values(self._course, self._state[0], probe).max(axis=1).sum())

    def save(self) -> list[NDArray[Any]]:
        return [*leaves_of(self._state), *self._arrays()]

    def restore(self, arrays: list[NDArray[Any]]) -> None:
        self._state = with_leaves(self._state, arrays := list(arrays))
        for kept, stored in zip(self._arrays(), arrays, strict=True):
            kept[...] = stored

    def _arrays(self) -> list[NDArray[Any]]:
        return [*self._memory.steps, self._memory.priorities, self._memory.added, self._probe]
