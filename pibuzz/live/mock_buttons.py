"""Presses gpiozero's mock pins for the simulator's page."""

import threading
import time
from collections.abc import Mapping
from typing import Any

# A click can go down and up within a millisecond, which the box rightly takes for a spike.
_LEAST_HOLD = 0.04
_MOST_BACKLOG = 0.5


class MockButtons:
    def __init__(self, factory: Any, pins: Mapping[str, int]) -> None:
        self._pins = {button: factory.pin(number) for button, number in pins.items()}
        self._free_at = dict.fromkeys(pins, 0.0)
        self._closed = dict.fromkeys(pins, False)

    @property
    def names(self) -> list[str]:
        return list(self._pins)

    def set(self, button: str, closed: bool) -> None:
        now = time.monotonic()
        delay = self._free_at[button] - now
        if closed == self._closed[button] or (closed and delay > _MOST_BACKLOG):
            return
        self._closed[button] = closed
        self._free_at[button] = now + max(delay, 0) + _LEAST_HOLD
        drive = self._pins[button].drive_low if closed else self._pins[button].drive_high
        if delay > 0:
            threading.Timer(delay, drive).start()
        else:
            drive()
