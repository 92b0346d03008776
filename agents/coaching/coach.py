"""The online coach as a compiled function: call `coach_cycle` once for each `see_global`."""

from touchline.agents.coaching.mind import CoachMind
from touchline.agents.coaching.scouting import infer_type, tell_types
from touchline.agents.coaching.squad import estimate_stamina, pick_types, refresh, substitute
from touchline.agents.coaching.tally import count_cycle
from touchline.agents.policy.playbook import Playbook
from touchline.agents.world.game import follow_call
from touchline.runtime.game.conduct import half_cycles
from touchline.runtime.game.modes import Call, is_shoot_out
from touchline.runtime.game.parameters import MAX_PLAYER_TYPES
from touchline.runtime.game.percept import UNKNOWN, Team, forget
from touchline.runtime.game.pitch import LEFT, TEAM_SIZE
from touchline.runtime.jit.decorators import kernel

REPLY_CYCLES = 3
# Half-time restores everybody, so a substitution is kept for the last part of the second half.
SUBSTITUTE_FROM = 1.3  # halves played


@kernel
def _take_news(mind: CoachMind) -> None:
    percept, game = mind.percept, mind.game
    for index in range(percept.call_count):
        follow_call(game, percept.calls[index])
        if percept.calls[index].call == Call.HALF_TIME:
            for slot in range(TEAM_SIZE):
                refresh(mind.rules, mind.ours[slot])
    for index in range(percept.change_count):
        change = percept.changes[index]
        if not 1 <= change.unum <= TEAM_SIZE:
            continue
        if change.team != Team.OUR:
            opponent = mind.theirs[change.unum - 1]
            opponent.type_id, opponent.told_type, opponent.votes = UNKNOWN, UNKNOWN, 0
        elif 0 <= change.type_id < MAX_PLAYER_TYPES:
            mind.ours[change.unum - 1].type_id = change.type_id
            mind.used[change.type_id] = True
            mind.substitutions += game.time > 0
            refresh(mind.rules, mind.ours[change.unum - 1])


@kernel
def _watch(mind: CoachMind) -> None:
    snapshot, playing = mind.percept.snapshot, mind.game.mode == Call.PLAY_ON
    first = 0 if mind.game.side == LEFT else TEAM_SIZE
    for slot in range(TEAM_SIZE):
        player, now = mind.ours[slot], snapshot.players[first + slot]
        if now.present and player.seen:
            estimate_stamina(mind.rules, player, now)
        elif now.present:
            refresh(mind.rules, player)
        player.vel, player.seen = now.vel, now.present
        player, now = mind.theirs[slot], snapshot.players[TEAM_SIZE - first + slot]
        if not player.seen:
            player.type_id = UNKNOWN
        elif now.present and playing and player.type_id == UNKNOWN:
            infer_type(mind.rules, player, now)
        player.pos, player.seen = now.pos, now.present


@kernel
def coach_cycle(mind: CoachMind, book: Playbook) -> None:
    """Take in the percept, empty it, and fill `mind.orders`."""
    game, rules = mind.game, mind.rules
    mind.orders.count = 0
    game.tick += 1
    _take_news(mind)
    if mind.percept.has_snapshot:
        game.time = mind.percept.snapshot.time
        _watch(mind)
        count_cycle(mind.tally, mind.percept.snapshot, game.side, game.mode == Call.PLAY_ON)
    forget(mind.percept)
    # Both changes and freeform messages are refused while the ball is in play.
    if game.mode == Call.PLAY_ON or game.mode == Call.TIME_OVER or game.tick < mind.quiet_until:
        return
    if game.time == 0 and game.mode == Call.BEFORE_KICK_OFF:
        pick_types(mind, book)
        return
    # Only as a stoppage begins, so that a quick restart cannot make the order illegal.
    if game.tick > game.mode_tick or game.mode == Call.KICK_OFF:
        return
    late = game.time > SUBSTITUTE_FROM * half_cycles(rules.server) and not is_shoot_out(game.mode)
    if late and mind.substitutions < rules.player.subs_max and substitute(mind, book):
        mind.quiet_until = game.tick + REPLY_CYCLES
    if mind.messages < rules.server.say_coach_cnt_max and tell_types(mind):
        mind.messages += 1
