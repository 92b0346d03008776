import pytest

FAR_BACK = {"B1": 50 + 20j, "B2": 20 + 20j}  # B's offside line is at x = 20


@pytest.mark.parametrize(
    ("ball", "aim", "kicker", "call", "spot"),
    [
        (10 + 33j, 90, "A2", "kick_in_r", 10 + 34j),
        (51 + 15j, 0, "A2", "goal_kick_r", 47 + 9.16j),
        (51 - 15j, 0, "B2", "corner_kick_l", 51.5 - 33j),
    ],
)
def test_a_ball_out_of_play_goes_to_the_other_side(ground, ball, aim, kicker, call, spot):
    match = ground()
    match.stage(ball, **{kicker: (ball - 0.5 * 1j ** (aim // 90), aim)})
    assert match.step(**{kicker: "(kick 100 0)"}) == [call]
    assert match.arena.ball.pos == pytest.approx(spot)


def test_a_goal_stops_the_clock_for_fifty_cycles(ground):
    match = ground()
    match.stage(51 + 0j, vel=2 + 0j, A2=30 + 3j)
    assert match.step(51) == ["goal_l_1"]
    assert match.server.time == 1
    assert match.step() == ["kick_off_r"]
    assert match.server.time == 2
    assert match["A2"].pos.real < 0
    assert abs(match["A2"].pos) >= 9.45 - 1e-9


def test_an_indirect_free_kick_cannot_go_straight_in(ground):
    match = ground()
    match.stage(50 + 0j, mode="indirect_free_kick_l", A2=49.5 + 0j)
    assert match.step(3, A2="(kick 100 0)") == ["play_on", "goal_kick_r"]


def test_opponents_stand_back_until_an_untaken_restart_is_dropped(ground):
    match = ground()
    match.stage(10j, mode="free_kick_l", A2=1 + 10j, B2=-1 + 10j)
    assert match.step(99) == []
    assert (match["A2"].pos, match["B2"].pos) == pytest.approx((1 + 10j, -9.45 + 10j), abs=1e-4)
    assert match.step() == ["drop_ball", "play_on"]
    assert match["A2"].pos == pytest.approx(9.45 + 10j, abs=1e-4)


def test_a_goal_kick_lasts_until_the_ball_leaves_the_area(ground):
    match = ground()
    match.stage(-47 + 9j, mode="goal_kick_l", A2=-47.5 + 9j, B2=-37 - 10j)
    assert match.step(3, A2="(kick 100 0)") == []
    assert match["B2"].pos == pytest.approx(-35.7 - 10j)
    assert match.step(3) == ["play_on"]


def test_a_stuck_ball_is_dropped(ground):
    match = ground()
    match.stage(10j)
    assert match.step(100) == []
    assert match.step() == ["drop_ball", "play_on"]


@pytest.mark.parametrize(("x", "calls"), [(20.5, ["offside_l"]), (19.5, [])])
def test_offside_is_called_when_a_marked_player_plays_the_ball(ground, x, calls):
    match = ground()
    match.stage(15 + 0j, A2=14.5 + 0j, A3=complex(x, 0.7), **FAR_BACK)
    assert match.step(2, A2="(kick 100 0)") == []
    assert match.step(A3="(kick 10 0)") == calls
    if calls:
        assert match.arena.ball.pos == pytest.approx(20 + 0.7j)
        assert match.step(30) == ["free_kick_r"]


def test_nobody_is_offside_from_a_kick_in(ground):
    match = ground()
    match.stage(15 + 0j, mode="kick_in_l", A2=14.5 + 0j, A3=20.5 + 0.7j, **FAR_BACK)
    match.step(2, A2="(kick 100 0)")
    assert match.step(A3="(kick 10 0)") == []


@pytest.mark.parametrize(
    ("between", "calls"), [("(dash 10)", ["free_kick_fault_l"]), ("(turn 1)", [])]
)
def test_the_taker_may_kick_again_only_if_he_has_not_dashed(ground, between, calls):
    match = ground()
    match.stage(0j, mode="free_kick_l", A2=-0.6 + 0j)
    match.step(A2="(kick 1 0)")
    match.step(A2=between)
    assert match.step(A2="(kick 50 0)") == calls


def test_a_goalie_holds_a_caught_ball_and_may_move_twice(ground):
    match = ground()
    match.stage(-44 + 0j, A1=-45 + 0j)
    assert match.step(A1="(catch 0)") == ["goalie_catch_ball_l", "free_kick_l"]
    for y in (5, 10, 15):
        match.step(A1=f"(move -40 {y})")
    assert match.arena.ball.pos == pytest.approx(-39.615 + 10j)
    assert match.players["A1"].read("(error") == ["(error too_many_moves)"]


def test_catching_outside_the_area_is_a_fault(ground):
    match = ground()
    match.stage(-30 + 0j, A1=-31 + 0j)
    assert match.step(31, A1="(catch 0)")[1:] == ["catch_fault_l", "free_kick_r"]


@pytest.mark.parametrize(
    ("passer", "calls"), [("A2", ["back_pass_l", "indirect_free_kick_r"]), ("B2", ["free_kick_l"])]
)
def test_a_goalie_may_not_catch_a_pass_from_his_own_team(ground, passer, calls):
    match = ground()
    match.stage(-49 + 0j, A1=-51 + 0j, **{passer: (-48.5 + 0j, 180)})
    match.step(2, **{passer: "(kick 20 0)"})
    assert match.step(31, A1="(catch 0)")[1:] == calls


def foul_from_behind(match):
    match.stage(10 + 0j, A2=8.5 + 0j, B2=9.2 + 0j)
    return match.step(B2="(dash 1)") + match.step(A2="(tackle 0 on)")


def test_a_second_yellow_card_sends_a_player_off_for_good(ground):
    match = ground(foul_detect_probability=1.0, foul_exponent=1000.0)
    assert foul_from_behind(match) == ["foul_charge_l", "yellow_card_l_2"]
    assert "(foul (charged 4)" in match.players["B2"].read("(sense_body")[-1]
    assert match.step(30) == ["free_kick_r"]
    assert foul_from_behind(match) == ["foul_charge_l", "yellow_card_l_2", "red_card_l_2"]
    assert not match["A2"].present
    assert match.players["A2"].read()[-1].endswith("red_card_l_2)")
    assert match.join("(reconnect A 2)").welcome == ["(error red_carded_player)"]


def test_crowding_the_area_is_illegal_defense(ground):
    match = ground(illegal_defense_number=3)
    match.stage(-20 + 0j, B2=-19.5 + 0j, A1=-50 + 0j, A2=-45 + 5j, A3=-45 - 5j)
    assert match.step(19, B2="(kick 1 90)") == []
    assert match.step(32) == ["illegal_defense_l", "free_kick_r"]
    assert match.arena.ball.pos == -41.5


SHORT = {"auto_mode": True, "kick_off_wait": 2, "half_time": 1, "extra_half_time": 1}


def test_a_level_match_goes_through_extra_time_to_21_penalties(ground):
    match = ground(11, 11, **SHORT)
    calls = match.step(2100)
    assert [call for call in calls if not call.startswith("penalty")] == [
        *("kick_off_l", "half_time", "before_kick_off", "kick_off_r", "time_extended"),
        *("before_kick_off", "kick_off_l", "time_extended", "before_kick_off", "kick_off_r"),
        "time_over",
    ]
    assert sum(call.startswith("penalty_miss") for call in calls) == 21
    assert calls[-2] == "penalty_draw"


def test_a_shoot_out_ends_once_it_is_decided(ground):
    match = ground(11, 11, pen_dist_x=11.0, pen_max_goalie_dist_x=0.1, **SHORT)
    calls = []
    while "time_over" not in calls:
        calls += match.step()
        if calls and calls[-1] == "penalty_ready_l":
            name, ball = f"A{2 + calls.count('penalty_score_l')}", match.arena.ball.pos
            for other in match.players:
                match[other].pos = complex(int(other[1:]) - 6, "AB".index(other[0]))
            match[name].pos, match["B1"].pos = ball - 0.5j, ball.real * 1.25 + 7j
            calls += match.step(**{name: f"(kick 100 {0 if ball.real > 0 else 180})"})
    assert match.server.result().penalties == (3, 0)
    assert calls[-2:] == ["penalty_winner_l", "time_over"]


def test_a_lead_ends_the_match_in_normal_time_and_each_half_starts_fresh(ground):
    match = ground(11, 11, start_goal_l=1, **SHORT)
    match.step(5)
    match["A2"].stamina = 100.0
    assert match.step(9) == ["half_time", "before_kick_off", "kick_off_r"]
    assert match["A2"].stamina == 8000
    assert match.step(20) == ["time_up", "time_over"]
    assert match.server.time == 20


def test_a_trainer_without_the_referee_sees_no_goal(ground):
    match = ground(coach=True, coach_w_referee=False)
    match.stage(51 + 0j, vel=2 + 0j)
    assert match.step(5) == []
    assert match.trainer.ask("(check_ball)") == ["(ok check_ball 5 out_of_field)"]
