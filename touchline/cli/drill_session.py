"""`touchline drill` through the trainer actor: the folder, the server, the store, the exit code."""

import contextlib
import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import trio

from touchline.agents.policy.policy import Policy
from touchline.cli import running
from touchline.cli.drill_options import NEWS_PERIOD, News, keep_in_store, outcomes_in_words
from touchline.cli.exits import exit_code
from touchline.cli.options import announce
from touchline.learning.store.drill_policies import save_drill_policy
from touchline.learning.store.knowledge import Knowledge
from touchline.matches.external.commands import GUEST_PREFIX, guest_team
from touchline.runtime.actors.supervisor import Ending
from touchline.runtime.jit.warmup import compile_missing, warm_up
from touchline.runtime.transport.udp import resolve
from touchline.trainer.drills.drill import Outcome
from touchline.trainer.ground.scoring import Score, score_of
from touchline.trainer.practice.learner import DrillLearner
from touchline.trainer.practice.plan import Practice, Who
from touchline.trainer.practice.station import ATTACKERS, DEFENDERS
from touchline.trainer.practice.trainer import DrillTrainer
from touchline.trainer.sides import GUEST
from touchline.wiring import compiled, drilling
from touchline.wiring.cast import Lineup
from touchline.wiring.drill_actors import prepare
from touchline.wiring.session import Session

RECORDING_FILE = "drill.recording"
MATCH_ENDED = "the match is over; with server::coach=true and no referee it never is"


class Setting(NamedTuple):
    host: str | None
    trainer_port: int
    server: str | None
    names: tuple[str, str]  # of the defender and the attacker
    noisy: bool
    store: Path | None
    out: Path | None
    records: bool
    seed: int


def hold_practice(
    practice: Practice, teams: Sequence[Policy], setting: Setting
) -> tuple[Score, dict[str, Any], int]:
    """Returns the score, further facts to print, and the exit code."""
    sides = zip((DEFENDERS, ATTACKERS), (practice.defender, practice.attacker), setting.names)
    guests = {
        team: None if name.lower() == GUEST else guest_team(name[len(GUEST_PREFIX) :])
        for team, who, name in sides
        if who is Who.GUEST
    }
    address = resolve(setting.host, setting.trainer_port) if setting.host else None
    embedded = not (address or setting.server or guests)
    with running.run_folder("drill", setting.out) as folder, contextlib.ExitStack() as cleanup:
        drill = prepare(practice, announce)
        warm_up([compiled.SERVER] * embedded + [*compiled.DRILL_CLIENTS], announce)
        recording = folder / RECORDING_FILE if setting.records else None
        lineups = [Lineup(*each) for each in zip((DEFENDERS, ATTACKERS), map(Knowledge, teams))]
        session = Session(lineups, setting.seed, recording, practice=practice)
        play = functools.partial(drilling.drill_embedded, session, drill, noisy=setting.noisy)
        if not embedded:
            if not address:
                compile_missing([] if setting.server else [compiled.SERVER], announce)
                own = drilling.own_server(setting.server, setting.seed, folder, noisy=setting.noisy)
                address = cleanup.enter_context(own)
            where = address, guests, folder, announce
            play = functools.partial(drilling.drill_on_server, session, drill, *where)
        try:
            signal_code = running.run_until_signal(session, play, _show_progress)
        finally:
            learned = _keep_policy(session, setting.store, folder)
    trainer, report = _trainer_of(session), session.report()
    score = trainer.score if trainer else score_of(drill, [0] * len(Outcome), 0, 0.0)
    trouble = report.recording_failure
    if trainer and score.episodes < practice.episodes and not signal_code:
        ended = MATCH_ENDED if report.ending is Ending.OVER else "the server went away"
        trouble = f"stopped after {score.episodes} episodes: {trainer.trouble or ended}"
    if trouble:
        announce(f"touchline: {trouble}")
    facts = {"broken_off": trainer and trainer.void, "crashes": len(report.crashes), **learned}
    facts["recording"] = recording if session.actors else None
    return score, facts, exit_code(signal_code, failed=bool(trouble), crashed=bool(report.crashes))


def _trainer_of(session: Session) -> DrillTrainer | None:
    return next((it for it in session.actors if isinstance(it, DrillTrainer)), None)


def _keep_policy(session: Session, store: Path | None, folder: Path) -> dict[str, Any]:
    learner = next((it for it in session.actors if isinstance(it, DrillLearner)), None)
    if learner is None:
        return {}
    taught = learner.taught
    if not taught.steps or (session.practice and taught.policy == session.practice.policy):
        announce("Nothing was learned: the episodes were too few to change the policy.")
        return {"steps_learned": 0, "policy": None, "store": None}
    save_drill_policy(file := folder / "learned.policy", taught.policy)
    if store:
        keep_in_store(store, taught.policy)
    return {"steps_learned": taught.steps, "policy": file, "store": store}


async def _show_progress(session: Session) -> None:
    news = News()
    while True:
        await trio.sleep(NEWS_PERIOD)
        if (trainer := _trainer_of(session)) and (score := trainer.score).episodes:
            count = f"{score.episodes:,} of {trainer.wanted:,} episodes"
            news.tell(
                f"{count}, {news.rate(score.steps)} steps a second: {outcomes_in_words(score)}"
            )
