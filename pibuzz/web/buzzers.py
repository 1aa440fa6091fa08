"""Pings the phones, which keeps their clocks in step, and passes their slaps to the box.

In a race, the box runs behind so as to take slaps in order. In a timed game that would delay the
cue and be counted in every time. So there it keeps up, and each slap brings its own time.
"""

import asyncio
import json
import secrets
import time

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.settings import PHONE_BUZZERS
from pibuzz.core.text import Refused
from pibuzz.core.units import MS
from pibuzz.flow.people.changes import seats_in_play
from pibuzz.flow.state import BoxState
from pibuzz.web.clients import Client, seats_of
from pibuzz.web.lines import Line
from pibuzz.web.link import Link
from pibuzz.web.phone_clock import PhoneClock

_PING_EVERY, _PING_AT_FIRST = 0.5, 0.1  # seconds
_ONE_IN = 4  # of those pings, for a phone that is no buzzer and need only be there
_MOST_UNANSWERED = 8
_ASLEEP_AFTER = 1.5  # seconds of silence


class Buzzers:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._clocks: dict[Client, PhoneClock] = {}
        self._wait = 0

    async def keep_in_step(self, line: Line, client: Client) -> None:
        self._clocks[client], beats = (clock := PhoneClock()), 0
        try:
            while True:
                state = self._link.snapshot.state if self._link.snapshot else None
                shows_cues = state and client.page == "table" and _is_timed(state)
                buzzes = shows_cues or (state and _buzzing(client, state))
                if buzzes or (state and beats % _ONE_IN == 0 and seats_of(client.key, state)):
                    await self._ping(line, client)
                beats += 1
                hurried = buzzes and not clock.settled and len(client.pings) < _MOST_UNANSWERED
                await asyncio.sleep(_PING_AT_FIRST if hurried else _PING_EVERY)
        finally:
            del self._clocks[client]

    def pong(self, client: Client, number: int, at: float) -> None:
        client.answers_pings = True
        if (sent := client.pings.pop(number, None)) is not None:
            self._clocks[client].note(sent, round(at * MS), self._link.now())

    def slap(self, client: Client, seat: str, at: float, state: BoxState) -> None:
        if seat not in _buzzing(client, state):
            raise Refused("This phone is not a buzzer for that seat.")
        request = state.phones.shown_request
        if request and request.seat == seat:  # the box would take it for consent
            raise Refused("Another phone asks for this seat. The host can refuse.")
        clock, now = self._clocks.get(client) or PhoneClock(), self._link.now()
        if (touched := clock.time_of(round(at * MS), now, _is_timed(state))) is None:
            raise Refused("That slap took too long to reach the box.")
        self._link.slap(seat, touched if _is_timed(state) else max(touched, now - self._wait))

    def cue_for(self, client: Client, state: BoxState) -> dict[str, float]:
        """The instant of the game's cue, in milliseconds on that page's own clock."""
        cue_at, clock = state.running and state.running.cue_at, self._clocks.get(client)
        theirs = clock.on_its_clock(cue_at + state.play.epoch) if cue_at and clock else None
        return {} if theirs is None else {"cue_at": theirs / MS}

    def have_the_box_wait(self) -> None:
        """For the slowest phone that is awake, in the game, and quick enough to be waited for."""
        if self._link.snapshot is None:
            return
        state, now = self._link.snapshot.state, time.monotonic()
        racing = seats_in_play(state) if state.unfinished else PLAYERS
        keys = {state.phones.keys.get(seat) for seat in racing if state.settings[PHONE_BUZZERS]}
        delays = (
            clock.allowance
            for client, clock in self._clocks.items()
            if client.key in keys and now - client.heard_at < _ASLEEP_AFTER and not clock.hopeless
        )
        self._wait = 0 if _is_timed(state) else max(delays, default=0)
        self._link.wait_for_phones(self._wait)

    async def _ping(self, line: Line, client: Client) -> None:
        pings = client.pings
        if len(pings) >= _MOST_UNANSWERED:
            del pings[next(iter(pings))]
        number = secrets.randbits(30)  # so that none can be answered before it arrives
        pings[number] = self._link.now()
        await line.send(json.dumps({"type": "ping", "number": number}))


def _is_timed(state: BoxState) -> bool:
    return bool(state.running and not state.running.over and state.rulebook.timed)


def _buzzing(client: Client, state: BoxState) -> list[str]:
    seats = seats_of(client.key, state) if state.settings[PHONE_BUZZERS] else []
    return [seat for seat in seats if seat in PLAYERS]
