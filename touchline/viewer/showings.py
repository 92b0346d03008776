"""What the page is shown, and the tasks that keep it up to date. They never wait for a browser."""

import contextlib
from pathlib import Path

import trio

from touchline.analysis.frames import Frames
from touchline.analysis.game_logs import read_message
from touchline.analysis.lessons import LESSONS_FILE, Lesson, read_lessons
from touchline.analysis.sources import RUN_STEM, Source
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import LEFT, TEAM_SIZE
from touchline.runtime.recording.frames import Recording
from touchline.runtime.recording.layout import SUFFIX
from touchline.runtime.transport.interface import Address
from touchline.runtime.transport.udp import UdpEndpoint, UdpHost, interface_towards

# All in seconds.
POLL_PERIOD = 0.1
RECORDING_PATIENCE = 15.0  # a learner may work on after the final whistle
KNOCK_PERIOD = 1.0
SERVER_SILENCE = 5.0
LOG_SILENCE = 5.0  # a log in real time grows every 2 s

JOIN, KICK_OFF, LEAVE = b"(dispinit version 5)\0", b"(dispstart)\0", b"(dispbye)\0"


class Showing:
    title = ""
    live = False  # it is being played now
    loading = False
    on_server = False
    notice = ""  # for the spectator: why there is no more to see
    recording: Recording | None = None

    def __init__(self) -> None:
        self.frames = Frames()

    async def run(self) -> None:
        """Take in frames until cancelled, or until there can be no more."""

    def lessons(self) -> list[Lesson]:
        return []

    def kick_off(self) -> None:
        pass

    def recorded_players(self) -> dict[int, int]:
        """From each one's place in a frame to his seat in the recording."""
        if self.recording is None:
            return {}
        with self.recording.refusing_damage():
            return {
                int(welcome["unum"]) - 1 + TEAM_SIZE * (welcome["side"] != LEFT): seat
                for seat, welcome in enumerate(self.recording.header["cast"]["welcomes"])
                if welcome["post"] in ("player", "goalie")
            }


class FileShowing(Showing):
    """A finished match, or one whose log is still being written."""

    def __init__(self, path: Path, *, awaited: bool = False) -> None:
        """If `awaited`, `path` is the folder of a run that is about to begin."""
        super().__init__()
        self._path, self.title = path, path.resolve().name
        self.live = self._awaited = awaited
        self._source: Source | None = None
        if not awaited:
            self._open().read_first()
            self.loading = True

    async def run(self) -> None:
        log = self._path / f"{RUN_STEM}.rcg"
        while self._source is None and not await trio.Path(log).exists():  # noqa: ASYNC110
            await trio.sleep(POLL_PERIOD)
        try:
            with contextlib.closing(self._source or self._open()) as source:
                await self._follow(source)
        except UserError as error:
            self.notice = str(error)
        self.live = self.loading = False

    def lessons(self) -> list[Lesson]:
        return self._source.lessons() if self._source else []

    def _open(self) -> Source:
        self._source = source = Source(self._path)
        self.frames, self.recording = source.frames, source.recording
        return source

    async def _follow(self, source: Source) -> None:
        grew = trio.current_time()
        while True:
            before = self.frames.count
            while await trio.to_thread.run_sync(source.read_some):
                pass
            if self.frames.count > before and not self.loading:
                self.live, grew = True, trio.current_time()
            self.loading = False
            if self.frames.over:
                break
            silent = trio.current_time() - grew > LOG_SILENCE
            self.live = self._awaited or (self.live and not silent)
            self.notice = "" if self.live else "The match is cut short here, or is held up."
            await trio.sleep(POLL_PERIOD)
        self.notice = ""
        # A recording is begun after its log, and has its end only after the last frame.
        path = source.path.with_suffix(SUFFIX)
        self.live = self.live and await trio.Path(path).exists()
        while self.live and (not self.recording or self.recording.cut):
            with contextlib.suppress(UserError):
                self.recording = Recording(path)
            self.live = trio.current_time() - grew < RECORDING_PATIENCE
            await trio.sleep(POLL_PERIOD)


class ServerShowing(Showing):
    """A match on rcssserver or `touchline serve`, which we join as a monitor."""

    on_server = True

    def __init__(self, address: Address, run_folder: Path | None = None) -> None:
        """`run_folder` is that of a team of ours in the match, for what it learns."""
        super().__init__()
        self._address, self._run_folder = address, run_folder
        self._endpoint: UdpEndpoint | None = None
        self.title = "{}:{}".format(*address)

    async def run(self) -> None:
        with contextlib.closing(UdpHost(interface_towards(self._address))) as host:
            endpoint = host.open()
            self.notice = f"Waiting for a server at {self.title}."
            await self._join(endpoint)
            self._endpoint, self.live, self.notice = endpoint, True, ""
            try:
                await self._listen(endpoint)
                self.notice = "" if self.frames.over else "The server has gone."
            except UserError as error:
                self.notice = str(error)
            finally:
                endpoint.send(LEAVE)
                self._endpoint, self.live = None, False

    def lessons(self) -> list[Lesson]:
        return read_lessons(self._run_folder / LESSONS_FILE) if self._run_folder else []

    def kick_off(self) -> None:
        if self._endpoint and self.frames.mode == "before_kick_off":
            self._endpoint.send(KICK_OFF)

    async def _join(self, endpoint: UdpEndpoint) -> None:
        """The server answers from another port, which is the one to talk to."""
        while True:
            endpoint.send_to(JOIN, self._address)
            with trio.move_on_after(KNOCK_PERIOD):
                while not (arrived := endpoint.drain_from()):
                    await endpoint.readable()
                if arrived[0][0].startswith(b"(error"):
                    self.notice = f"The server at {self.title} admits no more monitors."
                    await trio.sleep_forever()
                endpoint.connect(arrived[0][1])
                self._take([datagram for datagram, _ in arrived])
                return

    async def _listen(self, endpoint: UdpEndpoint) -> None:
        while True:
            with trio.move_on_after(SERVER_SILENCE) as silence:
                await endpoint.readable()
            if silence.cancelled_caught:
                return
            self._take(endpoint.drain())

    def _take(self, datagrams: list[bytes]) -> None:
        for datagram in datagrams:
            with contextlib.suppress(ValueError):  # cut or garbled on the way
                read_message(self.frames, datagram.rstrip(b"\0\n").decode(errors="replace"))
