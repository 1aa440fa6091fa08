"""A gpiozero pin factory with no thread: edges wait in the kernel until `drain` is called."""

import logging
import select
from pathlib import Path
from typing import Any

from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from pibuzz.devices.gpio import chip

log = logging.getLogger(__name__)


class GpiochipFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.pin_class, self.path = GpiochipPin, path
        self.overflowed = 0  # edges that the kernel had no room for
        self._watched: dict[int, GpiochipPin] = {}
        self._ready = select.epoll()

    def fileno(self) -> int:
        """Readable while any pin has edges."""
        return self._ready.fileno()

    def drain(self) -> None:
        """Calls `when_changed` for each queued edge, pin by pin."""
        for descriptor, _ in self._ready.poll(0):
            pin = self._watched[descriptor]
            try:
                self.overflowed += pin.deliver()
            except OSError as error:  # it would be ready again at once, and for ever
                log.warning("%s can no longer be read (%s).", pin, error)
                self.unwatch(descriptor)

    def watch(self, descriptor: int, pin: "GpiochipPin") -> None:
        self._ready.register(descriptor, select.EPOLLIN)
        self._watched[descriptor] = pin

    def unwatch(self, descriptor: int) -> None:
        if self._watched.pop(descriptor, None):
            self._ready.unregister(descriptor)

    def close(self) -> None:
        super().close()
        self._ready.close()


class GpiochipPin(LocalPiPin):  # type: ignore[misc]
    """What the box needs of a pin: an output, or an input with a pull-up and both edges."""

    def __init__(self, factory: GpiochipFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._line: chip.Line | None = None
        self._flags = self._edges_seen = 0

    def input_with_pull(self, pull: str) -> None:
        if pull != "up":
            raise ValueError("this back end has pull-ups only")
        self._request(chip.INPUT | chip.PULL_UP | chip.BOTH_EDGES)

    def output_with_state(self, state: bool) -> None:
        self._request(chip.OUTPUT)
        self.state = state

    def deliver(self) -> int:
        """Returns how many edges were lost before these."""
        events, before = self._held.events(), self._edges_seen
        for event in events:
            self._edges_seen = event.number
            self._call_when_changed(event.time, event.level)
        return int(self._edges_seen - before) % 2**32 - len(events)

    def close(self) -> None:
        if self._line:
            self._disable_event_detect()
            self._line.close()
        self._line = None

    @property
    def _held(self) -> chip.Line:
        if self._line is None:
            raise OSError(f"{self} is not open")
        return self._line

    def _request(self, flags: int) -> None:
        self.close()
        self._line = chip.Line(self.factory.path, self._number, flags)
        self._flags, self._edges_seen = flags, 0

    def _get_function(self) -> str:
        return "output" if self._flags & chip.OUTPUT else "input"

    def _get_pull(self) -> str:
        return "up" if self._flags & chip.PULL_UP else "floating"

    def _get_state(self) -> int:
        return self._held.level()

    def _set_state(self, value: object) -> None:
        self._held.set_level(bool(value))

    def _get_edges(self) -> str:
        return "both"

    def _set_edges(self, value: str) -> None:
        if value != "both":
            raise ValueError("this back end always reports both edges")

    def _enable_event_detect(self) -> None:
        self.factory.watch(self._held.fileno(), self)

    def _disable_event_detect(self) -> None:
        self.factory.unwatch(self._held.fileno())
