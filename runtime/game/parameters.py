"""The server's numeric parameters, under the names and with the defaults of rcssserver 19.

Players never rely on these defaults: they fill a `Rules` from the server's own messages.
"""

from typing import Annotated

from touchline.runtime.jit.records import Array, Record

MAX_PLAYER_TYPES = 32


class ServerParam(Record):
    """The `server_param` message. As there, `half_time` and `extra_half_time` are in seconds."""

    audio_cut_dist: float = 50.0
    auto_mode: bool = False
    back_dash_rate: float = 0.7
    back_passes: bool = True
    ball_accel_max: float = 2.7
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_size: float = 0.085
    ball_speed_max: float = 3.0
    ball_stuck_area: float = 3.0
    ball_weight: float = 0.2
    catch_ban_cycle: int = 5
    catch_probability: float = 1.0
    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    ckick_margin: float = 1.0
    clang_advice_win: int = 1
    clang_define_win: int = 1
    clang_del_win: int = 1
    clang_info_win: int = 1
    clang_mess_delay: int = 50
    clang_mess_per_cycle: int = 1
    clang_meta_win: int = 1
    clang_rule_win: int = 1
    clang_win_size: int = 300
    coach: bool = False
    coach_port: int = 6001
    coach_w_referee: bool = False
    connect_wait: int = 300
    control_radius: float = 2.0
    dash_angle_step: float = 1.0
    dash_power_rate: float = 0.006
    dist_noise_rate: float = 0.0125
    drop_ball_time: int = 100
    effort_dec: float = 0.005
    effort_dec_thr: float = 0.3
    effort_inc: float = 0.01
    effort_inc_thr: float = 0.6
    effort_init: float = 1.0
    effort_min: float = 0.6
    extra_half_time: int = 100
    extra_stamina: float = 50.0
    focus_dist_noise_rate: float = 0.0125
    forbid_kick_off_offside: bool = True
    foul_cycles: int = 5
    foul_detect_probability: float = 0.5
    foul_exponent: float = 10.0
    free_kick_faults: bool = True
    freeform_send_period: int = 20
    freeform_wait_period: int = 600
    fullstate_l: bool = False
    fullstate_r: bool = False
    game_log_compression: int = 0
    game_log_dated: bool = True
    game_log_fixed: bool = False
    game_log_version: int = 6
    game_logging: bool = True
    game_over_wait: int = 100
    goal_width: float = 14.02
    goalie_max_moves: int = 2
    golden_goal: bool = False
    half_time: int = 300
    hear_decay: int = 1
    hear_inc: int = 1
    hear_max: int = 1
    illegal_defense_dist_x: float = 16.5
    illegal_defense_duration: int = 20
    illegal_defense_number: int = 0
    illegal_defense_width: float = 40.32
    inertia_moment: float = 5.0
    keepaway: bool = False
    keepaway_length: float = 20.0
    keepaway_log_dated: bool = True
    keepaway_log_fixed: bool = False
    keepaway_logging: bool = True
    keepaway_start: int = -1
    keepaway_width: float = 20.0
    kick_off_wait: int = 100
    kick_power_rate: float = 0.027
    kick_rand: float = 0.1
    kick_rand_factor_l: float = 1.0
    kick_rand_factor_r: float = 1.0
    kickable_margin: float = 0.7
    land_dist_noise_rate: float = 0.00125
    land_focus_dist_noise_rate: float = 0.00125
    log_times: bool = False
    max_back_tackle_power: float = 0.0
    max_catch_angle: float = 90.0
    max_dash_angle: float = 180.0
    max_dash_power: float = 100.0
    max_goal_kicks: int = 3
    max_tackle_power: float = 100.0
    maxmoment: float = 180.0
    maxneckang: float = 90.0
    maxneckmoment: float = 180.0
    maxpower: float = 100.0
    min_catch_angle: float = -90.0
    min_dash_angle: float = -180.0
    min_dash_power: float = 0.0
    minmoment: float = -180.0
    minneckang: float = -90.0
    minneckmoment: float = -180.0
    minpower: float = -100.0
    nr_extra_halfs: int = 2
    nr_normal_halfs: int = 2
    offside_active_area_size: float = 2.5
    offside_kick_margin: float = 9.15
    olcoach_port: int = 6002
    old_coach_hear: bool = False
    pen_allow_mult_kicks: bool = True
    pen_before_setup_wait: int = 10
    pen_coach_moves_players: bool = True
    pen_dist_x: float = 42.5
    pen_max_extra_kicks: int = 5
    pen_max_goalie_dist_x: float = 14.0
    pen_nr_kicks: int = 5
    pen_random_winner: bool = False
    pen_ready_wait: int = 10
    pen_setup_wait: int = 70
    pen_taken_wait: int = 150
    penalty_shoot_outs: bool = True
    player_accel_max: float = 1.0
    player_decay: float = 0.4
    player_rand: float = 0.1
    player_size: float = 0.3
    player_speed_max: float = 1.05
    player_speed_max_min: float = 0.75
    player_weight: float = 60.0
    point_to_ban: int = 5
    point_to_duration: int = 20
    port: int = 6000
    prand_factor_l: float = 1.0
    prand_factor_r: float = 1.0
    profile: bool = False
    proper_goal_kicks: bool = False
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    record_messages: bool = False
    recover_dec: float = 0.002
    recover_dec_thr: float = 0.3
    recover_init: float = 1.0
    recover_min: float = 0.5
    recv_step: int = 10
    red_card_probability: float = 0.0
    say_coach_cnt_max: int = 128
    say_coach_msg_size: int = 128
    say_msg_size: int = 10
    send_comms: bool = False
    send_step: int = 150
    send_vi_step: int = 100
    sense_body_step: int = 100
    side_dash_rate: float = 0.4
    simulator_step: int = 100
    slow_down_factor: int = 1
    slowness_on_top_for_left_team: float = 1.0
    slowness_on_top_for_right_team: float = 1.0
    stamina_capacity: float = 130600.0
    stamina_inc_max: float = 45.0
    stamina_max: float = 8000.0
    start_goal_l: int = 0
    start_goal_r: int = 0
    stopped_ball_vel: float = 0.01
    synch_micro_sleep: int = 1
    synch_mode: bool = False
    synch_offset: int = 60
    synch_see_offset: int = 0
    tackle_back_dist: float = 0.0
    tackle_cycles: int = 10
    tackle_dist: float = 2.0
    tackle_exponent: float = 6.0
    tackle_power_rate: float = 0.027
    tackle_rand_factor: float = 2.0
    tackle_width: float = 1.25
    team_actuator_noise: bool = False
    text_log_compression: int = 0
    text_log_dated: bool = True
    text_log_fixed: bool = False
    text_logging: bool = True
    use_offside: bool = True
    verbose: bool = False
    visible_angle: float = 90.0
    visible_distance: float = 3.0
    wind_ang: float = 0.0
    wind_dir: float = 0.0
    wind_force: float = 0.0
    wind_none: bool = False
    wind_rand: float = 0.0
    wind_random: bool = False


class PlayerParam(Record):
    """The `player_param` message: how player types are drawn and substituted."""

    allow_mult_default_type: bool = False
    catchable_area_l_stretch_max: float = 1.3
    catchable_area_l_stretch_min: float = 1.0
    dash_power_rate_delta_max: float = 0.0
    dash_power_rate_delta_min: float = 0.0
    effort_max_delta_factor: float = -0.004
    effort_min_delta_factor: float = -0.004
    extra_stamina_delta_max: float = 50.0
    extra_stamina_delta_min: float = 0.0
    foul_detect_probability_delta_factor: float = 0.0
    inertia_moment_delta_factor: float = 25.0
    kick_power_rate_delta_max: float = 0.0
    kick_power_rate_delta_min: float = 0.0
    kick_rand_delta_factor: float = 1.0
    kickable_margin_delta_max: float = 0.1
    kickable_margin_delta_min: float = -0.1
    new_dash_power_rate_delta_max: float = 0.0008
    new_dash_power_rate_delta_min: float = -0.0012
    new_stamina_inc_max_delta_factor: float = -6000.0
    player_decay_delta_max: float = 0.1
    player_decay_delta_min: float = -0.1
    player_size_delta_factor: float = -100.0
    player_speed_max_delta_max: float = 0.0
    player_speed_max_delta_min: float = 0.0
    player_types: int = 18
    pt_max: int = 1
    random_seed: int = -1
    stamina_inc_max_delta_factor: float = 0.0
    subs_max: int = 3


class PlayerType(Record):
    """A `player_type` message; the defaults are those of type 0."""

    player_speed_max: float = 1.05
    stamina_inc_max: float = 45.0
    player_decay: float = 0.4
    inertia_moment: float = 5.0
    dash_power_rate: float = 0.006
    player_size: float = 0.3
    kickable_margin: float = 0.7
    kick_rand: float = 0.1
    extra_stamina: float = 50.0
    effort_max: float = 1.0
    effort_min: float = 0.6
    kick_power_rate: float = 0.027
    foul_detect_probability: float = 0.5
    catchable_area_l_stretch: float = 1.0
    unum_far_length: float = 20.0
    unum_too_far_length: float = 40.0
    team_far_length: float = 125.096
    team_too_far_length: float = 125.096
    player_max_observation_length: float = 125.096
    ball_vel_far_length: float = 20.0
    ball_vel_too_far_length: float = 40.0
    ball_max_observation_length: float = 125.096
    flag_chg_far_length: float = 20.0
    flag_chg_too_far_length: float = 40.0
    flag_max_observation_length: float = 125.096
    dist_noise_rate: float = 0.0125
    focus_dist_noise_rate: float = 0.0125
    land_dist_noise_rate: float = 0.00125
    land_focus_dist_noise_rate: float = 0.00125


class Rules(Record):
    """All that the handshake tells a client. `types` is indexed by the type's id."""

    server: ServerParam
    player: PlayerParam
    types: Annotated[Array[PlayerType], MAX_PLAYER_TYPES]
