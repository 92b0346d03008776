"""The handshake: clients join a server one after another, and all say goodbye when they go."""

import contextlib
from collections.abc import Callable
from types import TracebackType
from typing import Self

import attrs
import trio

from touchline.runtime.errors import UserError
from touchline.runtime.protocol.client.commands import BYE, EYE_OFF
from touchline.runtime.protocol.client.handshake import (
    REFUSALS,
    VERSION_REFUSALS,
    VERSIONS,
    Parameters,
    Post,
    Welcome,
    init_request,
    read_refusal,
    read_welcome,
)
from touchline.runtime.transport.interface import Address, Endpoint, Host

# In seconds. Asking again is safe: a server knows a client by its address.
RETRY_PERIOD = 0.5
PARAMETERS_PATIENCE = 5.0
# The first answer may still be on its way, and a coach's team may still be starting.
PASSING_REFUSALS = ("only_init_allowed_on_init_port", "no_such_team")


@attrs.frozen
class Member:
    welcome: Welcome
    endpoint: Endpoint
    early: list[bytes]  # what it has been sent since, other than parameters


class Party:
    """The clients that one process has on one server. Leaving the `with` block says goodbye."""

    def __init__(self, host: Host, announce: Callable[[str], None] = lambda _: None) -> None:
        self.parameters = Parameters()
        self.members: list[Member] = []
        self._host = host
        self._announce = announce

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        for member in self.members:
            # A trainer cannot leave, but a server does not wait for one whose eye is off.
            member.endpoint.send(EYE_OFF if member.welcome.post is Post.TRAINER else BYE)
        self._host.close()

    async def join(self, address: Address, post: Post, team: str, patience: float) -> Member:
        """`patience` is how many seconds to wait for a server that is not up yet."""
        endpoint = self._host.open()
        with contextlib.ExitStack() as unless_joined:
            unless_joined.callback(endpoint.close)
            for version in VERSIONS:
                answer = await self._ask(endpoint, address, post, team, version, patience)
                if isinstance(answer, Member):
                    unless_joined.pop_all()
                    self.members.append(answer)
                    return answer
                cause = REFUSALS.get(answer, answer)
                if answer not in VERSION_REFUSALS:
                    break
        raise UserError(f"the server at {_spelt(address)} refused our {post}: {cause}")

    def dismiss(self, member: Member) -> None:
        self.members.remove(member)
        member.endpoint.send(BYE)
        member.endpoint.close()

    async def gather_parameters(self) -> None:
        """Wait until the server has told all its parameters to some member or other."""
        with trio.move_on_after(PARAMETERS_PATIENCE):
            while True:
                for member in self.members:
                    member.early.extend(self._without_parameters(member.endpoint.drain()))
                if self.parameters.complete:
                    return
                await self._host.ready()
        raise UserError("the server's parameters were lost on the way; check the network")

    async def _ask(
        self,
        endpoint: Endpoint,
        address: Address,
        post: Post,
        team: str,
        version: int,
        patience: float,
    ) -> Member | str:
        """Returns the new member, or the server's word for its refusal."""
        deadline, waited = trio.current_time() + patience, False
        early: list[bytes] = []
        last_word = ""
        while True:
            endpoint.send_to(init_request(post, team, version), address)
            with trio.move_on_after(RETRY_PERIOD):
                while True:
                    await endpoint.readable()
                    welcome = None
                    for datagram, sender in endpoint.drain_from():
                        if not welcome and (welcome := read_welcome(post, team, datagram)):
                            endpoint.connect(sender)
                        elif not welcome and (refusal := read_refusal(datagram)):
                            if refusal not in PASSING_REFUSALS:
                                return refusal
                            last_word = refusal
                        else:
                            early += self._without_parameters([datagram])
                    if welcome:
                        return Member(welcome, endpoint, early)
            if trio.current_time() >= deadline:
                if last_word:
                    return last_word
                raise UserError(f"no server answers at {_spelt(address)} after {patience:g} s")
            if not waited and not self.members:
                self._announce(f"Waiting for a server at {_spelt(address)}")
            waited = True

    def _without_parameters(self, datagrams: list[bytes]) -> list[bytes]:
        return [datagram for datagram in datagrams if not self.parameters.take(datagram)]


def _spelt(address: Address) -> str:
    return f"{address[0]}:{address[1]}"
