"""How much the pages may ask of the box. Each is far above what an evening needs."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

LARGEST_MESSAGE = 1_024
MOST_CLIENTS = 48
MOST_CONNECTIONS = 200
MOST_WAITING_TO_PAIR = 24
HELLO_WITHIN = 5.0
REQUEST_WITHIN = 10.0
SEND_WITHIN = 10.0
# A page that has stopped reading misses a ping, and so gives up its place among MOST_CLIENTS.
PING_EVERY, PONG_WITHIN = 2.0, 5.0
POLL_FOR = 4.0  # a page with no socket then asks again
UPLOAD_WITHIN = 30.0
SET_UPLOAD_WITHIN = 1_800.0  # the largest then needs 1 Mbit/s
UPLOAD_PAUSE = 30.0
TICKET_LASTS = 120.0  # for a backup's download to start
PICTURE_WITHIN = 15.0
PAIR_WITHIN = 90.0  # once the box is asking
SHOW_WITHIN = 300.0  # for the game to leave it a moment to ask


class Rate(NamedTuple):
    per_second: float
    burst: int


MESSAGES = Rate(10, 40)  # for each connection
SIMULATOR_MESSAGES = Rate(200, 400)  # nine people mashing one keyboard
REQUESTS = Rate(40, 700)  # for each address; a page that is refused a script never starts
CONNECTIONS = Rate(50, 800)  # for each address; above REQUESTS, whose refusal gives a reason
SOCKETS = Rate(1, 100)  # for each address; each can bring thousands of messages before it is cut
PAIRINGS = Rate(0.2, 50)  # for each address; low, since the box reads each request aloud


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left, self._at = float(rate.burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


def for_each_address(rate: Rate) -> Callable[[str], Allowance]:
    return lru_cache(maxsize=1_000)(lambda address: Allowance(rate))
