"""The frames of a recording, as its coach or trainer saw them. They have no stamina."""

import math
import re

from touchline.analysis.frames import (
    BALL,
    COLUMNS,
    FIRST_PLAYER,
    FOULED,
    GOALIE,
    KICK,
    PLAYER_COLUMNS,
    PRESENT,
    RED_CARD,
    TACKLE,
    YELLOW_CARD,
    Frames,
)
from touchline.analysis.game_logs import FIRST_COLUMNS
from touchline.analysis.lessons import Lesson, lesson_in
from touchline.runtime.actors.actor import Event
from touchline.runtime.game.modes import Call, is_play_mode
from touchline.runtime.game.pitch import LEFT
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.protocol.client.handshake import Post
from touchline.runtime.protocol.client.listener import REFEREE
from touchline.runtime.protocol.client.referee import read_call
from touchline.runtime.recording.entries import read_journals
from touchline.runtime.recording.frames import Recording
from touchline.runtime.recording.layout import MAX_SEATS
from touchline.runtime.recording.packing import unpack

SEEN = re.compile(r"\(see_global (\d{1,9}) .*?\(\(b\) (\S+) (\S+) (\S+) ([^ )]+)")
FELT = re.compile(r"\(sense_body (\d{1,9}) ")
PLAYER = re.compile(r'\(\(p "([^"]*)" (\d+)( goalie)?\) ((?:[^ )]+ ){5}[^ )]+)([^)]*)\)')
MARKS = {"k": KICK, "t": TACKLE, "f": FOULED, "y": YELLOW_CARD, "r": RED_CARD}


class RecordingReader:
    """A lone player saw no truth, so his recording gives frames with nobody in them."""

    def __init__(self, recording: Recording, frames: Frames, lessons: list[Lesson]) -> None:
        warm_up([unpack.__module__])
        self._recording, self._frames, self._lessons = recording, frames, lessons
        self._time = 0
        with recording.refusing_damage():
            welcomes = recording.header["cast"]["welcomes"]
            posts = [welcome["post"] for welcome in welcomes]
            watchers = [posts.index(post) for post in (Post.COACH, Post.TRAINER) if post in posts]
            self._witness, self._first_learner = [*watchers, 0][0], len(welcomes)
            for welcome in welcomes:
                if welcome["post"] != Post.TRAINER:
                    frames.teams[welcome["side"] != LEFT] = str(welcome["team"])
        seats = {self._witness, *range(self._first_learner, MAX_SEATS)}
        self._blocks = read_journals(recording, seats)

    def read(self, _lines: int) -> bool:
        """Take in one block. False if there are no more."""
        if (block := next(self._blocks, None)) is None:
            return False
        journals = {journal.seat: journal for journal in block}
        with self._recording.refusing_damage():
            if seen := journals.get(self._witness):
                for event, payload in zip(seen.events, seen.payloads):
                    for datagram in payload.split(b"\0") if event == Event.DATAGRAMS else ():
                        self._take(datagram)
            for learner in (it for seat, it in journals.items() if seat >= self._first_learner):
                for event, payload in zip(learner.events, learner.payloads):
                    if event == Event.PUBLISHED and (lesson := lesson_in(self._time, payload)):
                        self._lessons.append(lesson)
        return True

    def close(self) -> None:
        self._blocks = iter(())

    def _take(self, datagram: bytes) -> None:
        text, row = datagram.decode(errors="replace"), [0.0] * COLUMNS
        if found := SEEN.match(text):
            row[BALL:FIRST_PLAYER] = map(float, found.groups()[1:])
            for team, unum, goalie, motion, marks in PLAYER.findall(text):
                flags = PRESENT | GOALIE * bool(goalie)
                flags |= sum(MARKS.get(mark, 0) for mark in marks.split())
                first = FIRST_COLUMNS[f"{self._side_of(team)} {unum}"]
                numbers = *map(float, motion.split()), math.nan, math.nan, flags
                row[first : first + PLAYER_COLUMNS] = numbers
        elif found := FELT.match(text):
            row[BALL:FIRST_PLAYER] = [math.nan] * (FIRST_PLAYER - BALL)
        elif heard := REFEREE.fullmatch(datagram):
            self._follow_referee(int(heard[1] or heard[2]), heard[3])
        if found:
            self._time = int(found[1])
            self._frames.add(self._time, row)

    def _side_of(self, team: str) -> str:
        teams = self._frames.teams
        if team not in teams:
            teams[teams.index("")] = team
        return "lr"[teams.index(team)]

    def _follow_referee(self, time: int, word: bytes) -> None:
        frames, ruling = self._frames, read_call(word)
        if ruling is None or not is_play_mode(ruling.call):
            return
        frames.mode, team = ruling.word, int(ruling.side != LEFT)
        if ruling.call is Call.GOAL:
            frames.score[team] = ruling.number
        elif ruling.call is Call.PENALTY_SCORE:
            frames.score[2 + team] += 1
        elif ruling.call is Call.TIME_OVER and frames.count:  # he leaves before he sees it
            frames.add(time, frames.rows[-1].tolist())
