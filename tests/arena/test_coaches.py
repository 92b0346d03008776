import pytest


@pytest.fixture
def match(ground):
    match = ground(more={"player::allow_mult_default_type": False})
    match.coach = match.join("(init A (version 19))", 6002)
    return match


def ask(match, command):
    match.coach.read()
    match.coach.send(command)
    match.step()
    return match.coach.read(("(ok", "(warning", "(error"))


def test_the_first_kick_off_gives_out_the_lowest_free_types(match):
    assert ask(match, "(change_player_type 2 1)") == ["(ok change_player_type 2 1)"]
    assert match.players["A3"].read("(change") == ["(change_player_type 2 1)"]
    assert match.players["B3"].read("(change") == ["(change_player_type 2)"]
    assert ask(match, "(change_player_type 3 1)") == ["(warning max_of_that_type_on_field)"]
    match.trainer.send("(start)")
    assert [match[name].type_id for name in match.players] == [0, 1, 2, 0, 1, 2]


def test_three_substitutions_are_allowed_while_play_is_stopped(match):
    match.trainer.send("(start)")
    match.step()
    match["A2"].stamina = 100.0
    assert ask(match, "(change_player_type 2 2)") == ["(warning no_left_of_that_type)"]
    assert ask(match, "(change_player_type 2 18)") == ["(error out_of_range_player_type)"]
    assert ask(match, "(change_player_type 4 9)") == ["(warning no_such_player)"]
    for kind in (5, 6, 7):
        assert ask(match, f"(change_player_type 2 {kind})") == [f"(ok change_player_type 2 {kind})"]
    assert match["A2"].stamina == 8000
    assert ask(match, "(change_player_type 2 8)") == ["(warning no_subs_left)"]
    match.stage(0j)
    assert ask(match, "(change_player_type 2 8)") == ["(warning cannot_sub_while_playon)"]


def test_freeform_messages_reach_those_who_know_the_language(match):
    assert match.players["A1"].ask("(clang (ver 7 8))") == ["(ok clang (ver 7 8))"]
    assert ask(match, '(say (freeform "go (left)"))') == ["(ok say)"]
    heard = [match.players[name].read("(hear") for name in ("A1", "A2", "B1")]
    assert heard == [
        ['(hear 0 online_coach_left (freeform "go (left)"))'],
        ["(hear 0 online_coach_left (unsupported_clang))"],
        [],
    ]
    assert ask(match, "(say (rule (on all)))") == ["(error could_not_parse_say)"]


def test_in_play_freeform_needs_its_window_and_is_delayed(ground):
    match = ground(drop_ball_time=0)
    match.coach = match.join("(init A (version 19))", 6002)
    match.stage(0j)
    match.step(600)
    assert ask(match, '(say (freeform "a"))') == ["(error cannot_say_freeform_while_playon)"]
    assert ask(match, '(say (freeform "a"))') == ["(ok say)"]
    match.step(60)
    assert match.players["A1"].read("(hear")[0].startswith("(hear 651 online_coach_left")


def test_the_trainer_is_heard_after_the_next_sense_body(match):
    assert match.trainer.ask("(say well done)")[-1] == "(ok say)"
    match.step()
    assert match.players["B2"].read()[1] == '(hear 0 coach "well done")'
