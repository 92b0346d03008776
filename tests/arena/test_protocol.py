"""The replies here are those of rcssserver 19."""

import gc
import random
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

ILLEGAL = ["(error illegal_command_form)"]
FULL = "no_more_player_or_goalie_or_illegal_client_version"


@pytest.mark.parametrize(
    ("port", "request_", "error"),
    [
        (6000, "hello", "unknown_command"),
        (6000, '(init "x" (version 19))', "illegal_teamname"),
        (6000, "(init AAAAAAAAAAAAAAAA (version 19))", "illegal_teamname_or_too_long_teamname"),
        (6000, "(init A (version x))", "illegal_command_form"),
        (6000, "(init A (version 20))", FULL),
        (6000, "(init A (version 19) (goalie))", FULL),
        (6000, "(init B (version 19))", FULL),
        (6000, "(init C (version 19))", "no_more_team"),
        (6000, "(reconnect C 1)", "no_such_team_or_player"),
        (6000, "(dispinit version 9)", "illegal_client_version"),
        (6001, "(init (version 19))", "already_have_offline_coach"),
        (6002, "(init C (version 19))", "no_such_team"),
    ],
)
def test_a_bad_request_to_join_is_refused(ground, port, request_, error):
    assert ground(3, 11).join(request_, port).welcome == [f"(error {error})"]


@pytest.mark.parametrize("version", range(14, 20))
def test_each_version_is_told_what_it_knows_of(ground, version):
    match = ground()
    player = match.join(f"(init A (version {version}))")
    assert player.welcome[0] == "(init l 4 before_kick_off)"
    assert sum(message.startswith("(player_type") for message in player.welcome) == 18
    told = "".join(player.welcome + player.ask("(sense_body)"))
    since = {"red_card_probability": 15, "illegal_defense_number": 16, "max_catch_angle": 17}
    since |= {"unum_far_length": 18, "focus_point": 18, "ok synch_see": 18, "dist_noise_rate": 19}
    assert {word for word in since if word in told} == {w for w in since if since[w] <= version}


def test_only_well_formed_commands_pass(ground):
    player = ground().players["A2"]
    wrong = ["(foo)", "", "(dash)", "(dash 1.)", "(dash nan)", "(dash 1 2 3)", "(dash (l 1))"]
    wrong += ["(dash (l 1 2)(l 1 2))", "(kick 1)", "(turn 1x)", "(TURN 1)", "(tackle 0 maybe)"]
    wrong += ["(change_view big)", '(say "")', '(say "a!")', "(pointto on)", "(attentionto our)"]
    wrong += ["(attentionto our 1.5)", "(ear on)", "(clang (ver 1))", "(done) x", "(turn 0"]
    right = ["(dash 1e-05)", "(dash (r 1 2)(left 1 2))", "( turn +.5 ) ", "(tackle 0 true)"]
    right += ["(change_view wide low)", "(attentionto B 2)", "(ear (on A c))", "(long_kick 1 2)"]
    assert {command: player.ask(command) for command in wrong + right} == (
        dict.fromkeys(wrong, ILLEGAL) | {command: [] for command in right}
    )


def test_an_error_keeps_the_commands_before_it_and_drops_the_rest(ground):
    match = ground()
    replies = match.players["A2"].ask(b"(turn 30)(score)(oops)(turn_neck 30)")
    assert replies == ["(warning message_not_null_terminated)", "(score 0 0 0)", *ILLEGAL]
    match.step()
    assert (match["A2"].counts.turn, match["A2"].counts.turn_neck) == (1, 0)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("x", "(error illegal_command_form)"),
        ("(bye)", "(error unknown_command)"),
        ("(change_mode foo)", "(error illegal_mode)"),
        ("(move (ball) nan 2)", "(error illegal_object_form)"),
        ("(move (ball) 1 2 3 4)", "(error illegal_command_form)"),
        ("(move (player A 12) 1 2)", "(error illegal_object_form)"),
        ("(move (player Q 1) 1 2)", "(ok move)"),
        ("(change_player_type Q 1 1)", "(warning no_team_found)"),
        ("(recover)(start)", "(ok recover)\n"),
    ],
)
def test_the_trainer_gets_one_reply(ground, command, reply):
    assert ground().trainer.ask(command) == [reply]


def test_the_first_port_takes_only_init(ground):
    player = ground().players["A2"]
    player.endpoint.send_to(b"(turn 5)\0", ("memory", 6000))
    player.server.receive_all()
    assert player.read() == ["(error only_init_allowed_on_init_port)"]


def test_a_player_who_has_left_can_reconnect_while_play_is_stopped(ground):
    match = ground()
    match.stage(0j, A2=5 + 5j)
    match.players["A2"].endpoint.close()
    match.step()
    assert (match["A2"].present, match["A2"].pos) == (False, -6 - 37j)
    assert match.join("(reconnect A 2)").welcome == ["(error cannot_reconnect_while_playon)"]
    match.stage(0j, mode="free_kick_r")
    player = match.join("(reconnect A 2)")
    assert player.welcome[0] == "(reconnect l free_kick_r)"
    match.step()
    assert player.read()[-1] == "(think)"


def deflate(data):
    stream = zlib.compressobj()
    return stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)


def test_compression_works_both_ways_and_a_bomb_is_refused(ground):
    player = ground().players["A2"]
    assert player.ask("(compression 6)") == ["(ok compression 6)"]
    for datagram in (deflate(b"(score)\0"), b"not zlib", deflate(b"(" * 5_000_000)):
        player.send(datagram)
    replies = [zlib.decompressobj().decompress(reply) for reply in player.endpoint.drain()]
    assert replies == [b"(score 0 0 0)\0", b"(error illegal_command_form)\0"]


WORDS = "( ) ( ) init reconnect dispinit version say freeform move ball player A 1 -1 99 1e999 nan"
WORDS += ' " dash l ear on clang ver change_player_type goalie team_graphic change_mode goal_l look'
WORDS += " dispfoul dispcard dispplayer red compression attentionto \xff \0 \n 99999999999999999999"
GARBAGE = st.binary(max_size=40) | st.lists(st.sampled_from(WORDS.split(" ")), max_size=9).map(
    lambda words: ("(" + " ".join(words) + ")\0").encode("latin-1")
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(GARBAGE, min_size=10, max_size=30))
def test_garbage_never_stops_the_match(ground, datagrams):
    match = ground()
    coach, monitor = match.join("(init A (version 19))", 6002), match.join("(dispinit version 5)")
    stranger = match.clients.open()
    for datagram in datagrams:
        for port in (6000, 6001, 6002):
            stranger.send_to(datagram, ("memory", port))
        for client in (match.players["A2"], match.trainer, coach, monitor):
            client.send(datagram)
        match.server.step()
    assert len(match.players["B2"].read("(sense_body")) == len(datagrams)


def test_a_flood_costs_its_sender_the_cycle_and_the_server_no_memory(ground, tmp_path):
    match = ground(1, 1, text_logging=True, text_log_dir=str(tmp_path))
    coach = match.join("(init A (version 19))", 6002)
    floods = [b"(" * 8191 + b"\0", b"(score)" * 1000 + b"\0", b"x" * 60_000, b"(say x)\0"]

    def flood(cycles):
        for _ in range(cycles):
            match.server.step()
            for client in (match.players["A1"], coach, match.trainer):
                for datagram in floods * 140:
                    client.send(datagram)
            assert [session.seat for session in match.server.awaited] == [11]
            for client in (coach, match.trainer, *match.players.values()):
                client.endpoint.drain()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = flood(1)
        assert flood(4) - before < 200_000  # of 125 MB sent; Python's own caches take some
    finally:
        tracemalloc.stop()
        match.server.close()


def scramble(ground, seed, arrival_seed, idle_cycles=0):
    """Six players fight for the ball. Returns the digest, and all that one of them was told."""
    match = ground(seed=seed, ball_rand=0.05, player_rand=0.1, kick_rand=0.1)
    script, arrival = random.Random(0), random.Random(arrival_seed)
    match.step(1 + 2 * idle_cycles)
    match.stage(0j, **{name: 0.9 * 1j ** (index / 1.5) for index, name in enumerate(match.players)})
    forms = ["(kick 10 {})", "(dash 30 {})", "(turn {})", '(say "{}")', "(tackle {})"]
    for _ in range(30):
        sends = [
            (name, script.choice(forms).format(script.randint(-99, 99))) for name in match.players
        ]
        arrival.shuffle(sends)
        match.step(**dict(sends))
    return match.server.result().digest, match.players["A2"].read()


def test_the_seed_fixes_the_match_whatever_the_order_of_arrival(ground):
    first = scramble(ground, 5, 1)
    assert scramble(ground, 5, 2) == first == scramble(ground, 5, 3, idle_cycles=7)
    assert scramble(ground, 6, 1)[0] != first[0]
