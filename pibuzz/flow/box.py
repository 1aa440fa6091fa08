"""The box with no devices: edges and time go in, steps come out.

The daemon, the simulator and `replay` all drive this one class. It acts on presses, commands and
deadlines strictly in the order of their own times, however late each became known.
"""

import heapq
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from pibuzz.core.chance import chance
from pibuzz.core.cues import Cues, DeviceRequest
from pibuzz.core.faults import Fault
from pibuzz.core.input.debounce import Debouncer, Edge, Hold, Jam
from pibuzz.core.kit.context import Context, DrawContext
from pibuzz.core.kit.screen import Display
from pibuzz.core.library import Library
from pibuzz.core.text import Refused, Text
from pibuzz.core.units import earliest
from pibuzz.flow.display import display
from pibuzz.flow.events import Due, Event, Held, LibraryLoaded, Notice, Pressed
from pibuzz.flow.standing import Standing
from pibuzz.flow.state import BoxState
from pibuzz.flow.step import Outcome, due, step

Reply = Callable[[Refused | None], None]


@dataclass(frozen=True)
class Step:
    instant: int  # what the step's delays count from, such as a slap's first contact
    event: Event
    before: BoxState
    state: BoxState
    cues: Cues
    requests: tuple[DeviceRequest, ...] = ()


@dataclass(order=True, frozen=True)
class _Waiting:
    time: int
    tie_break: float  # a random number, for presses at the very same time
    arrival: int
    event: Event = field(compare=False)
    reply: Reply | None = field(compare=False, default=None)


class _Anticipated(NamedTuple):
    arguments: tuple[object, ...]
    outcome: Outcome


class Box:
    def __init__(
        self,
        state: BoxState,
        library: Library,
        on_step: Callable[[Step], None],
        now: int = 0,
        closed: Iterable[str] = (),
    ) -> None:
        self.state = state
        self.library = library
        self.now = now
        self.faults: dict[str, Fault] = {}
        self.address = self.address_by_name = ""
        self._on_step = on_step
        self._debouncer = Debouncer(now, closed)
        self._waiting: list[_Waiting] = []
        self._arrivals = count()
        self._stepped_at = now
        self._behind = False
        self._anticipated: _Anticipated | None = None
        self._standing = Standing()

    @property
    def due(self) -> int | None:
        """When `advance` next has something to do."""
        if self._behind:
            return self.now
        if self._debouncer.undecided_since is not None:
            return self._debouncer.due
        return earliest(self._debouncer.due, due(self.state))

    def edge(self, edge: Edge) -> None:
        """An edge older than `now` keeps its time. It is judged at the next `advance`, together
        with the other late ones: alone, half of a late spike would pass for a press."""
        if edge.time < self.now:
            self._debouncer.feed(edge)
            self._behind = True
            return
        self.advance(edge.time)
        held_back_by = self._debouncer.undecided_since
        self._debouncer.feed(edge)
        # If an undecided contact turned out to be noise, the inputs behind it can now be taken.
        if held_back_by not in (None, self._debouncer.undecided_since):
            self._catch_up()

    def submit(self, event: Event, reply: Reply | None = None) -> None:
        self._wait(self.now, -1, event, reply)
        self._catch_up()

    def advance(self, until: int) -> None:
        while (next_due := self.due) is not None and next_due <= until:
            self.now = max(self.now, next_due)
            self._catch_up()
        self.now = max(self.now, until)

    def anticipate(self, now: int) -> None:
        """Works out the step of a contact that is likely to be a press, in the millisecond that it
        takes to be sure. With none, it works out the prompt that the next one will answer. Both are
        pure functions, so this changes nothing but the speed."""
        if press := self._debouncer.likely_press:
            event = Pressed(press.button)
            with suppress(Refused):
                outcome = self._step(press.time, event)
                self._anticipated = _Anticipated(self._arguments(press.time, event), outcome)
        else:
            with suppress(Exception):  # the display fails in the same way, and reports it
                self._standing.renew(self.state, now, self.library, self.address)

    def report(self, key: str, fault: Fault | None) -> None:
        """Raises a fault, which is spoken once, or clears it."""
        if fault is None:
            self.faults.pop(key, None)
        elif key not in self.faults:
            self.faults[key] = fault
            if fault.spoken:
                self.submit(Notice(fault.explanation))

    def display(self, now: int) -> Display:
        ctx = self.state.context(DrawContext, now, self.library)
        ctx.address, ctx.address_by_name = self.address, self.address_by_name
        return display(self.state, [*self.faults.values()], self._stepped_at, ctx)

    def _wait(self, time: int, tie_break: float, event: Event, reply: Reply | None = None) -> None:
        heapq.heappush(self._waiting, _Waiting(time, tie_break, next(self._arrivals), event, reply))

    def _catch_up(self) -> None:
        jams, self._behind = [], False
        for found in self._debouncer.collect(self.now):
            if isinstance(found, Jam):
                jams.append(found)
            else:
                tie_break = chance(self.state.seed, "tie", found.time, found.button).random()
                # What has been acted on stands, so presses that are known too late come after it,
                # in their own order.
                time = self._stepped_at + 1 if found.time < self._stepped_at else found.time
                button, ago = found.button, time - found.time
                event = Held(button) if isinstance(found, Hold) else Pressed(button, ago)
                self._wait(time, tie_break - ago, event)
        while self._take_next():
            pass
        for jam in jams:
            self.report(f"jam {jam.button}", self._jammed(jam.button) if jam.stuck else None)

    def _take_next(self) -> bool:
        undecided = self._debouncer.undecided_since
        first = self._waiting[0].time if self._waiting else None
        deadline = due(self.state)
        if deadline is not None and deadline == earliest(deadline, first, undecided, self.now):
            self._take(deadline, Due())
        elif first is not None and (undecided is None or first < undecided):
            waiting = heapq.heappop(self._waiting)
            self._take(waiting.time, waiting.event, waiting.reply)
        else:
            return False
        return True

    def _take(self, time: int, event: Event, reply: Reply | None = None) -> None:
        before, refusal = self.state, None
        if isinstance(event, LibraryLoaded):
            self.library = event.library
        try:
            self.state, cues, requests = self._step(time, event)
        except Refused as cause:
            refusal = cause
        else:
            self._stepped_at = time
            self._on_step(Step(time, event, before, self.state, cues, requests))
        if reply:
            reply(refusal)

    def _step(self, time: int, event: Event) -> Outcome:
        known, self._anticipated = self._anticipated, None
        if known and known.arguments == self._arguments(time, event):
            return known.outcome
        asked = self._standing.prompt(self.state, time, self.library, self.address)
        return step(self.state, event, time, self.library, self.address, asked)

    def _arguments(self, time: int, event: Event) -> tuple[object, ...]:
        return time, event, self.address, self.library, self.state

    def _jammed(self, button: str) -> Fault:
        name = self.state.context(Context, self.now, self.library).button_name(button)
        told = Text("The {name} button is stuck.", name=name)
        return Fault(Text("Stuck: {name}", name=name), told)
