"""The `duel` drill's observation and actions, after Vasconcelos and others (ITAndroids 2024)."""

from touchline.agents.drills.picture import Picture
from touchline.agents.skills.moves import Do, Move
from touchline.runtime.game.geometry import capped, direction, length, wrap
from touchline.runtime.jit.decorators import kernel
from touchline.runtime.jit.records import Array, Single

DUEL_FEATURES = 9
ANGLES = [float(angle) for angle in range(-170, 181, 10)]
POWERS = (30.0, 60.0, 100.0)
DUEL_MOVES = (
    *(Move(Do.TURN, 0.0, angle) for angle in ANGLES),
    *(Move(Do.DASH, power, angle) for power in POWERS for angle in ANGLES),
)
# Each input is divided by one of these, to be of about size 1.
ANGLE_UNIT, DISTANCE_UNIT, SPEED_UNIT = 60.0, 2.0, 0.3  # degrees, m, m per cycle
FARTHEST_BALL = 2.5  # m from the attacker: a belief that has it farther off is stale


@kernel
def observe_duel(picture: Picture, me: int, seen: Array[Single]) -> None:
    """The bearing is from the defender's body; the ball's place is from the attacker."""
    defender, attacker = picture.defenders[me], picture.attackers[0]
    gap, ball = attacker.pos - defender.pos, capped(picture.ball - attacker.pos, FARTHEST_BALL)
    seen[0] = wrap(direction(gap) - defender.body) / ANGLE_UNIT
    seen[1] = length(gap) / DISTANCE_UNIT
    seen[2], seen[3] = defender.vel.real / SPEED_UNIT, defender.vel.imag / SPEED_UNIT
    seen[4] = defender.body / ANGLE_UNIT
    seen[5], seen[6] = ball.real, ball.imag
    seen[7] = wrap(attacker.body - 180.0) / ANGLE_UNIT  # 0 when he faces our goal line
    seen[8] = length(attacker.vel) / SPEED_UNIT
