"""Proximal policy optimisation, with generalised advantage estimation."""

import functools
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

from touchline.agents.policy.learned import DrillPolicy, network_policy
from touchline.learning.deep.courses import PpoCourse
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

ACTOR_SCALE = 0.01  # of its last layer at first: all actions are then about equally likely
TINY = 1e-6
VALUE_FIRST_RATE = 2e-3


def _value(weights: Tree, seen: Any) -> jax.Array:  # noqa: ANN401
    return outputs_of(weights["critic"], seen)[..., 0]


def _log_chances(weights: Tree, seen: jax.Array, actions: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Of all actions, and of those taken."""
    logs = jax.nn.log_softmax(outputs_of(weights["actor"], seen))
    return logs, jnp.take_along_axis(logs, actions[..., None], axis=-1)[..., 0]


def advantages_of(course: PpoCourse, steps: Steps, values: Any, later: Any) -> jax.Array:  # noqa: ANN401
    """`later` are the values of what was seen next."""
    surprises = steps.rewards + course.discount * jnp.where(steps.terminal, 0.0, later) - values

    def back(following: jax.Array, cycle: tuple[jax.Array, Any]) -> tuple[jax.Array, jax.Array]:
        surprise, ended = cycle
        advantage = surprise + course.discount * course.trace * jnp.where(ended, 0.0, following)
        return advantage, advantage

    last = jnp.zeros_like(surprises[0])
    return jax.lax.scan(back, last, (surprises, steps.ended), reverse=True)[1]


@functools.partial(jax.jit, static_argnums=0)
def _study(
    course: PpoCourse,
    state: Tree,
    steps: Tree,
    batches: Tree,
    rates: Tree,
    entropy_worth: float,
) -> Tree:
    """One update for each row of `batches`, which holds indices of steps."""
    values = _value(state[0], steps.seen)
    advantages = advantages_of(course, steps, values, _value(state[0], steps.next_seen))
    _, old_logs = _log_chances(state[0], steps.seen, steps.actions)
    scaled = (advantages - advantages.mean()) / (advantages.std() + TINY)
    columns = steps.seen, steps.actions, old_logs, scaled, values + advantages
    rows = [column.reshape(-1, *column.shape[2:]) for column in columns]

    def loss(weights: Tree, batch: jax.Array) -> jax.Array:
        seen, actions, old_logs, advantages, returns = (column[batch] for column in rows)
        all_logs, logs = _log_chances(weights, seen, actions)
        ratio = jnp.exp(logs - old_logs)
        clipped = jnp.clip(ratio, 1.0 - course.clip, 1.0 + course.clip)
        gain = jnp.minimum(ratio * advantages, clipped * advantages)
        entropy = -(jnp.exp(all_logs) * all_logs).sum(axis=-1)
        return ((_value(weights, seen) - returns) ** 2 - gain - entropy_worth * entropy).mean()

    def update(state: Tree, batch: jax.Array) -> tuple[Tree, None]:
        weights, moments = state
        return descend(weights, jax.grad(loss)(weights, batch), moments, rates), None

    return jax.lax.scan(update, state, batches)[0]


class PpoStudent:
    def __init__(
        self, problem: Problem, course: PpoCourse, seed: int, start: DrillPolicy | None = None
    ) -> None:
        """With `start`, the actor is that policy."""
        self.lesson_steps = course.lesson_steps
        self._problem, self._course, self._seed = problem, course, seed
        rng, widths = (
            np.random.default_rng(seed),
            (problem.features, *course.actor, problem.actions),
        )
        weights = {
            "actor": layers_of(start) if start else new_layers(widths, rng, ACTOR_SCALE),
            "critic": new_layers((problem.features, *course.critic, 1), rng, ACTOR_SCALE),
        }
        if problem.has_script and not start:  # random play would hardly ever show what pays
            odds = course.script_share / (1.0 - course.script_share)
            weights["actor"][-1][0, 0] = np.log(odds * max(problem.actions - 1, 1))
        self._state = weights, OPTIMISER.init(weights)
        self._lessons = np.zeros((), np.int64)
        self._probe = np.zeros((course.lesson_steps, problem.features), np.float32)

    def learn(self, steps: Steps, progress: float) -> None:
        course, lesson = self._course, int(self._lessons)
        if lesson == 0:
            self._probe[:] = steps.in_one_row().seen
        rng = np.random.default_rng([self._seed, lesson])
        order = np.concatenate([rng.permutation(course.lesson_steps) for _ in range(course.epochs)])
        batches = order[: len(order) - len(order) % course.batch].reshape(-1, course.batch)
        rate = between(course.first_rate, course.last_rate, progress)
        rates = {"actor": rate, "critic": rate}
        if lesson < course.value_first:
            rates = {"actor": 0.0, "critic": VALUE_FIRST_RATE}
        worth = between(course.first_entropy_worth, course.last_entropy_worth, progress)
        self._state = _study(course, self._state, steps, batches, rates, worth)
        self._lessons += 1

    def policy(self) -> DrillPolicy:
        return network_policy(self._problem.drill, leaves_of(self._state[0]["actor"]))

    def exploration(self, progress: float) -> Exploration:
        return Exploration(samples=True)

    def best_values(self) -> float:
        """PPO has no action values, so these are the critic's."""
        return float(_value(self._state[0], self._probe).sum())

    def save(self) -> list[NDArray[Any]]:
        return [*leaves_of(self._state), self._lessons, self._probe]

    def restore(self, arrays: list[NDArray[Any]]) -> None:
        self._state = with_leaves(self._state, arrays := list(arrays))
        self._lessons[...], self._probe[...] = arrays
