import pytest

from touchline.arena.server.options import complete_options, read_options
from touchline.runtime.errors import UserError

CONFIGURATION = """/* server Configuration file */

# server::version
server::version = '19.0.0'

/* A comment of
two lines */
server::half_time = 30 # seconds
server::synch_mode = ON
server::game_log_dir = '~/my logs'
server::keepaway = false
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_configuration_file_is_read_and_later_options_win(tmp_path, encoding, newline):
    file = tmp_path / "server.conf"
    file.write_text(CONFIGURATION, encoding, newline=newline)
    chosen = read_options(["server::half_time=1", f"include={file}", "server::synch_mode=false"])
    assert chosen == {
        "server::half_time": 30,
        "server::synch_mode": False,
        "server::game_log_dir": "~/my logs",
        "server::keepaway": False,
    }
    assert complete_options(chosen)["player::subs_max"] == 3


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("server::half_tim=3", "unknown option server::half_tim"),
        ("server::random_seed=3", "use --seed"),
        ("half_time", "cannot read 'half_time'"),
        ("server::half_time=long", "server::half_time must be a whole number"),
        ("server::ball_decay=nan", "server::ball_decay must lie between"),
        ("server::keepaway=true", "server::keepaway is not implemented"),
        ("server::wind_force=1", "server::wind_force is not implemented"),
        ("server::game_log_version=3", "server::game_log_version must lie between 4 and 6"),
        ("server::simulator_step=50", "server::sense_body_step must equal"),
        ("include=missing.conf", "cannot read missing.conf"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_by_name(option, complaint):
    with pytest.raises(UserError, match=complaint):
        complete_options(read_options([option]))


@pytest.mark.parametrize(
    ("content", "complaint"), [("include = '{}'", "include itself"), ("\n\nhalf time", "line 3")]
)
def test_a_broken_file_is_refused(tmp_path, content, complaint):
    file = tmp_path / "server.conf"
    file.write_text(content.format(file))
    with pytest.raises(UserError, match=complaint):
        read_options([f"include={file}"])
