"""The one thread that owns the game. It reads the kernel's edges itself, and other threads only
put things in its inbox."""

import contextlib
import logging
import select
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.cues import PowerOff
from pibuzz.core.faults import Fault
from pibuzz.core.input.debounce import Edge
from pibuzz.core.input.ordering import DELIVERY_LAG, KERNEL_LAG, EdgeSorter
from pibuzz.core.kit.screen import Display, Screen
from pibuzz.core.library import Library
from pibuzz.core.text import Refused, Text
from pibuzz.core.units import MS, SECOND, earliest
from pibuzz.flow.box import Box, Reply, Step
from pibuzz.flow.events import Command, Pressed, Scripted, Woken
from pibuzz.flow.prompts import has_moved_on
from pibuzz.flow.state import BoxState
from pibuzz.replay.recorder import Recorder

log = logging.getLogger(__name__)

LONGEST_SLEEP = 1 * SECOND
DELAYS_KEPT = 1_000
_SLAP_LASTS = 20 * MS
_BROKEN = Fault(Text("Error"), Text("Part of the box has failed. Play on."))
Job = Callable[[Box], object]


class _Slap(NamedTuple):
    time: int
    button: str


class Output(Protocol):
    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        """Called on the loop after anything has changed. It must not block."""


class EdgeQueue(Protocol):
    """Edges that wait in the kernel. Having drained it, the loop knows that it has them all."""

    @property
    def overflowed(self) -> int:
        """How many the kernel had no room for, at the least."""

    def fileno(self) -> int:
        """Readable while there are any."""

    def drain(self) -> None:
        """Passes each one to `Loop.edge`."""


class Loop:
    def __init__(
        self, recorder: Recorder | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.outputs: list[Output] = []  # in order of urgency
        self.powering_off = False
        self.edge_count = 0
        self.delays: deque[int] = deque(maxlen=DELAYS_KEPT)  # until the loop had each edge
        self._recorder, self._clock = recorder, clock
        self._origin = clock()
        # Not a queue: Queue is unsafe in a signal handler, and in Python 3.11 SimpleQueue sleeps
        # for ever if its time-out ends just as it starts to wait.
        self._inbox: deque[Edge | _Slap | Job] = deque()
        self._bell, self._ringer = socket.socketpair()  # Windows can wait on nothing but sockets
        self._ringer.setblocking(False)
        if self._ringer.family != getattr(socket, "AF_UNIX", None):  # TCP would hold a ring back
            self._ringer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._queues: list[EdgeQueue] = []
        self._drainer = 0  # the id of the loop's thread, while it drains them
        self._sorter = EdgeSorter(DELIVERY_LAG)
        self._steps: list[Step] = []
        self._replies: deque[tuple[Reply, Refused | None]] = deque()
        self._display_changes_at: int | None = 0
        self._stopping = False
        self._behind_by = 0
        self._shown_at: int | None = None  # when people first saw the latest phase that came late
        self._broken: set[str] = set()

    def now(self) -> int:
        return round((self._clock() - self._origin) * SECOND)

    @property
    def late_edges(self) -> int:
        return self._sorter.late

    @property
    def lost_edges(self) -> int:
        return sum(queue.overflowed for queue in self._queues)

    def read_from(self, queue: EdgeQueue) -> None:
        self._queues.append(queue)

    def expect_only_queues(self) -> None:
        """For a box where no other thread brings edges. Call it before any comes."""
        self._sorter = EdgeSorter(KERNEL_LAG)

    def close(self) -> None:
        self._bell.close()
        self._ringer.close()

    # From any thread.

    def edge(self, button: str, closed: bool, at: float) -> None:
        edge = Edge(round((at - self._origin) * SECOND), button, closed)
        if self._drainer == threading.get_ident():  # it is awake, and needs no ringing
            self._inbox.append(edge)
        else:
            self._post(edge)

    def slap(self, button: str, time: int) -> None:
        """A touch on a phone, at a time on the loop's own clock."""
        self._post(_Slap(time, button))

    def wait_for_phones(self, delay: int) -> None:
        """The whole box runs this far behind, so that a slap that is on its way keeps its place."""
        self._behind_by = delay

    def call(self, job: Job) -> None:
        self._post(job)

    def report(self, key: str, fault: Fault | None) -> None:
        self.call(lambda box: box.report(key, fault))

    def command(self, command: Command, reply: Reply) -> None:
        """`reply` is called once the outputs have the state that the command made."""

        def later(refusal: Refused | None) -> None:
            self._replies.append((reply, refusal))

        def submit(box: Box) -> None:
            recorder = self._recorder
            box.submit(command, recorder.command(box.now, command, later) if recorder else later)

        self.call(submit)

    def tell(self, event: Scripted) -> None:
        def submit(box: Box) -> None:
            if self._recorder:
                self._recorder.event(box.now, event)
            box.submit(event)

        self.call(submit)

    def note(self, comment: str) -> None:
        """For the recording, if there is one."""
        if recorder := self._recorder:
            self.call(lambda box: recorder.comment(box.now, comment))

    def stop(self) -> None:
        """Also safe in a signal handler."""
        self._stopping = True
        self.call(lambda box: None)

    def _post(self, item: Edge | _Slap | Job) -> None:
        self._inbox.append(item)
        with contextlib.suppress(OSError):  # it is full of rings already, or the loop has ended
            self._ringer.send(b"!")

    # On the loop's own thread.

    def start(self, state: BoxState, library: Library, held: Sequence[str]) -> Box:
        box = Box(state, library, self._steps.append, closed=held)
        box.submit(Woken())
        self.turn(box)
        return box

    def run(self, box: Box, heartbeat: Callable[[], None]) -> None:
        wakers: list[socket.socket | EdgeQueue] = [self._bell, *self._queues]
        while not self._stopping and not self.powering_off:
            heartbeat()
            # Not epoll or poll: they round a time-out up to a whole millisecond.
            patience = max(0, self.wake_at(box) - self.now()) / SECOND
            if self._bell in select.select(wakers, [], [], patience)[0]:
                self._bell.recv(4_096)
            self.turn(box)

    def wake_at(self, box: Box) -> int:
        decision = earliest(self._sorter.oldest, box.due)
        times = [self.now() + LONGEST_SLEEP, self._display_changes_at]
        due = earliest(*times, None if decision is None else decision + self._sorter.lag) or 0
        return due + self._behind_by

    def turn(self, box: Box) -> None:
        now = self.now()  # read first: whatever happened before it is then within reach
        self._drainer = threading.get_ident()
        for queue in self._queues:
            queue.drain()
        self._drainer = 0
        faults = len(box.faults)
        jobs = []
        for item in [self._inbox.popleft() for _ in range(len(self._inbox))]:
            if isinstance(item, Edge):
                self._sorter.add(item)
                self.edge_count += 1
                self.delays.append(max(0, now - item.time))
            elif isinstance(item, _Slap):
                self._sorter.hold(Edge(item.time, item.button, True))
                self._sorter.hold(Edge(item.time + _SLAP_LASTS, item.button, False))
            else:
                jobs.append(item)
        now -= self._behind_by
        edges, settled = self._sorter.release(now), self._sorter.settled
        edges = [each for each in edges if not self._came_before_its_cue(each)]
        if self._recorder:
            self._recorder.edges(edges, box.now)
        for edge in edges:
            box.edge(edge)
        # The box's time moves no further than it must, so that a late edge still finds its place.
        while (due := box.due) is not None and due <= settled:
            box.advance(due)
        for job in chain(jobs, self._jobs_just_in() if jobs and not edges else ()):
            box.advance(settled)
            job(box)
        display_is_due = self._display_changes_at is not None and self._display_changes_at <= now
        if self._steps or jobs or display_is_due or faults != len(box.faults):
            self._publish(box, max(now, box.now))
        while self._replies:
            reply, refusal = self._replies.popleft()
            reply(refusal)
        box.anticipate(max(now, box.now))

    def _jobs_just_in(self) -> Iterator[Job]:
        """Answers that come in a burst are then shown together, and not one after the other."""
        for _ in PLAYERS:
            if not self._inbox or not callable(job := self._inbox[0]):
                return
            self._inbox.popleft()
            yield job

    def _came_before_its_cue(self, edge: Edge) -> bool:
        """A box that runs behind shows the letter late, and a slap made meanwhile must not win."""
        too_soon = self._shown_at is not None and edge.time < self._shown_at
        return too_soon and edge.closed and edge.button in PLAYERS

    def _publish(self, box: Box, now: int) -> None:
        steps = self._steps[:]
        self._steps.clear()
        if self._behind_by and any(map(_is_a_cue, steps)):
            self._shown_at = self.now()
        shown = Display(Screen(alert=True), changes_at=now + LONGEST_SLEEP)
        with self._surviving("display"):
            shown = box.display(now)
        self._display_changes_at = shown.changes_at
        for output in self.outputs:
            with self._surviving(type(output).__name__.lower()):
                output.update(box, shown, steps)
        self.powering_off |= any(PowerOff() in step.requests for step in steps)

    @contextlib.contextmanager
    def _surviving(self, part: str) -> Iterator[None]:
        """An output that raises is reported once, and is tried again at each change."""
        try:
            yield
        except Exception:
            if part not in self._broken:
                self._broken.add(part)
                log.exception("The %s failed; the game goes on.", part)
                self.report("output", _BROKEN)


def _is_a_cue(step: Step) -> bool:
    """Not a player's own press: those who slap just after it are in the same race."""
    by_a_player = isinstance(step.event, Pressed) and step.event.button in PLAYERS
    return not by_a_player and has_moved_on(step.before, step.state)
