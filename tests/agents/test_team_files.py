import json
import os
from pathlib import Path

import numpy as np
import pytest

from touchline.agents.policy.formation_files import load_formation
from touchline.agents.policy.genes import EVALUATOR_GENES, GENES, LEEWAYS
from touchline.agents.policy.playbook import Phase, Role, find_homes
from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import BUILT_IN_TEAMS, genes_text, load_team
from touchline.runtime.errors import UserError

TEAM = (
    "[tactics]\nmark_gap = 3\n\n[genes.all]\npass_space = 1.5\n[genes.side_back]\npass_space = 2\n"
)
BALLS = [(-50, -30), (-50, 30), (50, -30), (50, 30)]


def places(ball):
    return [(0.5 * ball[0] - unum, 0.25 * ball[1] + unum) for unum in range(1, 12)]


def as_toml():
    return "".join(
        f"[[sample]]\nball = {list(ball)}\nplayers = {[list(p) for p in places(ball)]}\n"
        for ball in BALLS
    )


def as_league_json():
    data = [
        {
            str(key): {"x": x, "y": y}
            for key, (x, y) in [("ball", ball), *enumerate(places(ball), 1)]
        }
        for ball in BALLS
    ]
    return "# a comment\n" + json.dumps({"method": "DelaunayTriangulation", "data": data}, indent=1)


def as_league_text():
    lines = ["Formation DelaunayTriangulation 2", "Begin Roles", "1 Goalie 0", "End Roles"]
    for index, ball in enumerate(BALLS):
        lines += [f"----- {index} -----", f"Ball {ball[0]} {ball[1]}"]
        lines += [f"{unum} {x} {y}" for unum, (x, y) in enumerate(places(ball), 1)]
    return "\n".join([*lines, "End Samples", "End"])


def saved(folder, text, name="mine.toml"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def test_there_are_84_genes_and_four_sparring_teams():
    assert len(EVALUATOR_GENES) == 84
    assert len({repr(load_team(name)) for name in BUILT_IN_TEAMS if name != "default"}) == 5


def homes_of(team, ball):
    homes = np.zeros(11, complex)
    find_homes(playbook_of(Policy(team))[0], Phase.ATTACK, ball, homes)
    return homes


def test_a_shift_moves_only_its_role_and_only_where_it_says(tmp_path):
    text = 'extends = "hand-set"\n[genes.side_back]\nattack_high = 4\nattack_width = -0.5'
    shifted, plain = load_team(saved(tmp_path, text)), load_team("hand-set")
    backs = np.array(plain.roles) == "side_back"
    for ball, forward in ((40 + 0j, 4.0), (18 + 0j, 2.0), (-20 + 0j, 0.0)):
        before, after = homes_of(plain, ball), homes_of(shifted, ball)
        assert (after - before).real == pytest.approx(forward * backs)
        assert after.imag == pytest.approx(before.imag * (1 - 0.5 * backs))


def test_an_evolved_team_plays_as_the_file_of_its_genes_does(tmp_path):
    evolved = Policy(load_team("hand-set")).with_genome(gene.low for gene in GENES)
    written = Policy(load_team(saved(tmp_path, genes_text(evolved.team))))
    books = playbook_of(evolved), playbook_of(written)
    for field in ("evaluators", "shifts"):
        assert books[0][field].tobytes() == books[1][field].tobytes()
    for name in LEEWAYS:
        assert books[0]["tactics"][name] == books[1]["tactics"][name] >= LEEWAYS[name].least
    assert books[0]["tactics"]["mark_range"] < books[0]["given_tactics"]["mark_range"]


def test_a_team_file_changes_only_what_it_names(tmp_path):
    team, default = load_team(saved(tmp_path, TEAM)), load_team("default")
    assert team.tactics == default.tactics | {"mark_gap": 3.0}
    assert team.formations == default.formations
    evaluators = playbook_of(Policy(team))[0].evaluators
    assert evaluators[Role.SIDE_BACK].actions[1].space == 2.0
    assert evaluators[Role.CENTRE_FORWARD].actions[1].space == 1.5


@pytest.mark.parametrize("text", ["\ufeff" + TEAM, TEAM.replace("\n", "\r\n\r\n"), TEAM.upper()])
def test_a_team_file_as_people_save_it_gives_the_same_team(tmp_path, text):
    assert load_team(saved(tmp_path, text)) == load_team(saved(tmp_path, TEAM, "clean.toml"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[tactics]\nmark_gpa = 1", "tactics.mark_gpa: unknown key; did you mean mark_gap"),
        ("[tactics]\nmark_gap = nan", "tactics.mark_gap: nan is not within"),
        ('[tactics]\nmark_gap = "far"', "tactics.mark_gap: 'far' must be a number"),
        ('roles = ["goalie", "side_back"]', "roles: needs one for each of 11 players, not 2"),
        (f"roles = {['goalie'] + ['libero'] * 10}", "roles: 'libero' is not one of"),
        (f"kick_off = {[[-5, 0]] * 10 + [[-5, 40]]}", r"kick_off, player 11: \(-5, 40\) is off"),
        ("[genes.all]\ncentre = 9", "genes.centre_back.centre: 9 is not within 0 to 5"),
        ('[formations]\nattack = "nowhere.conf"', "formations.attack: 'nowhere.conf' is neither"),
        ('extends = "mine.toml"', "extends: goes round in a circle"),
        ("version = 2", "version: 2 is not one that this release reads"),
        ("# nothing\n", "is empty"),
        ("[tactics\n", "line 1"),
    ],
)
def test_a_wrong_team_file_is_refused_in_one_line_with_file_and_key(tmp_path, text, complaint):
    with pytest.raises(UserError, match=rf"mine\.toml: .*{complaint}") as caught:
        load_team(saved(tmp_path, text))
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text"),
    [("f.toml", as_toml()), ("f.conf", as_league_json()), ("f.conf", as_league_text())],
    ids=["toml", "json", "text"],
)
def test_formations_are_linear_between_their_samples(tmp_path, name, text):
    saved(tmp_path, "\ufeff" + text.replace("\n", "\r\n"), name)
    team = load_team(saved(tmp_path, f'[formations]\nattack = "{name}"'))
    homes = homes_of(team, 13.3 - 7.1j)
    assert homes == pytest.approx([complex(*place) for place in places((13.3, -7.1))])


def test_a_position_off_the_pitch_names_its_sample_and_player(tmp_path):
    file = saved(tmp_path, as_toml().replace("[-26.0, -6.5]", "[-60, 0]"), "f.toml")
    with pytest.raises(UserError, match=r"f\.toml: sample 1, player 1: \(-60, 0\) is off"):
        load_formation(file)


@pytest.mark.skipif("TOUCHLINE_HELIOS" not in os.environ, reason="helios-base is not at hand")
def test_every_formation_of_helios_base_is_read():
    files = list((Path(os.environ["TOUCHLINE_HELIOS"]).parent / "formations-dt").glob("*.conf"))
    assert files
    assert all(len(load_formation(file)[0].players) == 11 for file in files)
