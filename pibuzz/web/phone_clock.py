"""Times a phone's touch on the box's clock, without taking the phone's word for much.

The box sends a ping, and the phone answers with its own time. The quickest trip each way gives the
offset between the clocks. The round trips, which the box times alone, bound how long ago a touch
may claim to have been.
"""

from collections import deque
from typing import NamedTuple

from pibuzz.core.units import MS, SECOND

LONGEST_DELAY = 150 * MS  # what a phone may be allowed at most; everyone waits for the slowest
STALE_AFTER = 1 * SECOND  # a slap that was held up for longer was meant for another moment
_SLACK = 5 * MS  # for the page to handle the touch
_JUMP = 10 * MS
_TRIPS_KEPT = 20
_ENOUGH_TRIPS = 5


class _Trip(NamedTuple):
    sent: int
    theirs: int
    back: int


class PhoneClock:
    def __init__(self) -> None:
        self.allowance = 0  # how long before its arrival a touch may be dated
        self.hopeless = False  # most of its slaps would come too late for any allowance
        self._offset = 0
        self._trips: deque[_Trip] = deque(maxlen=_TRIPS_KEPT)

    @property
    def settled(self) -> bool:
        return len(self._trips) >= _ENOUGH_TRIPS

    def note(self, sent: int, theirs: int, back: int) -> None:
        if not theirs - back - _JUMP <= self._offset <= theirs - sent + _JUMP:
            self._trips.clear()  # its clock has jumped, as it may when the screen is locked
        self._trips.append(_Trip(sent, theirs, back))
        there = min(trip.theirs - trip.sent for trip in self._trips)
        home = min(trip.back - trip.theirs for trip in self._trips)
        self._offset = (there - home) // 2
        rounds = sorted(trip.back - trip.sent for trip in self._trips)
        homeward = sorted(trip.back - trip.theirs + self._offset for trip in self._trips)
        slow = (len(rounds) - 1) * 9 // 10  # the ninth decile, to ignore a lone stall
        # Only the way home delays a slap: a dozing radio is slow to be reached, but quick to send.
        delay = min(homeward[slow], rounds[slow] - rounds[0] // 2)
        self.allowance = min(LONGEST_DELAY, delay + _SLACK)
        self.hopeless = homeward[len(homeward) // 2] > LONGEST_DELAY

    def on_its_clock(self, time: int) -> int | None:
        return time + self._offset if self._trips else None

    def time_of(self, touched: int, arrived: int, trusted: bool = False) -> int | None:
        """None if it is stale. A `trusted` time is not held to the allowance."""
        claimed = touched - self._offset if self._trips else arrived
        if arrived - claimed > STALE_AFTER:
            return None
        return min(arrived, claimed if trusted else max(claimed, arrived - self.allowance))
