"""Puts edges from real pins back in time order."""

import heapq
from itertools import count

from pibuzz.core.input.debounce import Edge
from pibuzz.core.units import MS, SECOND

# How long after its timestamp an edge may still be out of the loop's reach.
KERNEL_LAG = 200  # the kernel stamps it in the interrupt, and queues it from a real-time thread
DELIVERY_LAG = 3 * MS  # a pin library then passes it on from a thread of its own
LONGEST_LAG = 25 * MS  # any more, and players would notice the wait
CALM_AFTER = 300 * SECOND


class EdgeSorter:
    """Holds each edge until no earlier one can still be on its way.

    An edge that comes later than that shows the lag to be too short for this machine, so it grows,
    until there has been no such edge for a while.
    """

    def __init__(self, usual_lag: int) -> None:
        self.lag = self._usual_lag = usual_lag
        self.late = 0  # how many edges came after their time had been settled
        self.settled = -SECOND  # every edge up to this time has been released
        self._released_at = self._latest_late = 0
        self._held: list[tuple[int, int, Edge]] = []
        self._arrivals = count()

    @property
    def oldest(self) -> int | None:
        return self._held[0][0] if self._held else None

    def hold(self, edge: Edge) -> None:
        """For one whose lateness says nothing of this machine."""
        heapq.heappush(self._held, (edge.time, next(self._arrivals), edge))

    def add(self, edge: Edge) -> None:
        self.hold(edge)
        if edge.time < self.settled:
            needed = self._released_at - edge.time  # at least: it was not there then
            self.lag = min(LONGEST_LAG, max(self.lag, 2 * needed))
            self.late, self._latest_late = self.late + 1, self.settled

    def release(self, now: int) -> list[Edge]:
        if now - self._latest_late > CALM_AFTER:
            self.lag = self._usual_lag
        self.settled, self._released_at = max(self.settled, now - self.lag), now
        edges = []
        while self._held and self._held[0][0] <= self.settled:
            edges.append(heapq.heappop(self._held)[2])
        return edges
