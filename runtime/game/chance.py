"""A random generator that lives inside a record, so that a copy of the state is complete."""

import math

import numpy as np

from touchline.runtime.game.geometry import Vec
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Record

# L'Ecuyer's combined generator (1988). Its products fit a signed 64-bit integer, so interpreted and
# compiled code draw the same numbers. The period is about 2.3e18.
FIRST_MODULUS, FIRST_MULTIPLIER = 2147483563, 40014
SECOND_MODULUS, SECOND_MULTIPLIER = 2147483399, 40692


class Chance(Record):
    first: int = 1
    second: int = 1


def seed_chance(chance: Chance, *seed: int) -> None:
    """Seed from Python. Different tuples, however alike, give unrelated streams."""
    first, second = np.random.SeedSequence(seed).generate_state(2).tolist()
    chance.first = 1 + first % (FIRST_MODULUS - 1)
    chance.second = 1 + second % (SECOND_MODULUS - 1)


@kernel
def draw(chance: Chance) -> float:
    """Uniform in 0..1, both ends excluded."""
    chance.first = chance.first * FIRST_MULTIPLIER % FIRST_MODULUS
    chance.second = chance.second * SECOND_MULTIPLIER % SECOND_MODULUS
    mixed = chance.first - chance.second
    return (mixed if mixed > 0 else mixed + FIRST_MODULUS - 1) * (1.0 / FIRST_MODULUS)


@kernel
def uniform(chance: Chance, low: float, high: float) -> float:
    return low + (high - low) * draw(chance)


@kernel
def below(chance: Chance, count: int) -> int:
    """A whole number in 0..count-1."""
    return int(draw(chance) * count)


@kernel
def normal(chance: Chance, mean: float, deviation: float) -> float:
    radius = math.sqrt(-2.0 * math.log(draw(chance)))
    return mean + deviation * radius * math.cos(math.tau * draw(chance))


@kernel
def polar_noise(chance: Chance, limit: float) -> Vec:
    """The server's noise vector: a uniform direction, and a length uniform in 0..limit."""
    size = limit * draw(chance)
    radians = math.tau * draw(chance)
    return complex(size * math.cos(radians), size * math.sin(radians))
