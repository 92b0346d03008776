"""What a player believed in his last cycle, and why he acted as he did, in words."""

from touchline.agents.mind import NO_SCORE, OPTIONS, Mind, Task
from touchline.agents.world.model import FORGOTTEN_AGE, NEVER, NOBODY, Possession, World
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE


def explain(mind: Mind) -> str:
    """Positions are in the team's frame, in which it attacks towards +x."""
    world, choice = mind.world, mind.choice
    me, ball, race = world.me, world.ball, world.race
    lines = [
        f"time {world.game.time}, {Call(world.game.mode).name.lower()}, "
        f"possession {Possession(world.possession).name.lower()}",
        f"self: at {_point(world.players[me.slot].pos)}, body {me.body:.0f}, neck {me.neck:.0f}, "
        f"stamina {me.stamina:.0f}",
        f"ball: at {_point(ball.pos)}, velocity {_point(ball.vel)}, age {ball.age}",
        f"cycles to the ball: self {_cycles(race.mine)}, {_name(race.mate)} "
        f"{_cycles(race.mate_cycles)}, {_name(race.opponent)} {_cycles(race.opponent_cycles)}",
        *_players(world),
        f"task: {Task(choice.task).name.lower()}, towards {_point(choice.target)}",
    ]
    if choice.options_tick == world.game.tick:
        for index in sorted(range(OPTIONS), key=lambda each: -choice.options[each].score):
            option = choice.options[index]
            if option.score > NO_SCORE:
                receiver = f" to {_name(option.receiver)}" if option.task == Task.PASS else ""
                lines.append(
                    f"{'*' if index == choice.chosen else ' '} {Task(option.task).name.lower()}"
                    f"{receiver} at {_point(option.target)}: success {option.success:.2f}, "
                    f"value {option.value:.2f}, score {option.score:.2f}"
                )
    return "\n".join(lines)


def _players(world: World) -> list[str]:
    return [
        f"{_name(slot)}: at {_point(world.players[slot].pos)}, age {world.players[slot].age}"
        for slot in range(PLAYERS)
        if slot != world.me.slot and world.players[slot].age <= FORGOTTEN_AGE
    ]


def _name(slot: int) -> str:
    if slot == NOBODY:
        return "nobody"
    return f"{'teammate' if slot < TEAM_SIZE else 'opponent'} {slot % TEAM_SIZE + 1}"


def _cycles(cycles: int) -> str:
    return "never" if cycles >= NEVER else str(cycles)


def _point(point: complex) -> str:
    return f"({point.real:.2f}, {point.imag:.2f})"
