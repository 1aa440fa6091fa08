"""Puts edges from real pins back in time order."""

import heapq
from itertools import count

from pibuzz.core.input.debounce import Edge
from pibuzz.core.units import MS

DELIVERY_LAG = 3 * MS  # pins report out of order by up to 2 ms


class EdgeSorter:
    """Holds each edge until no earlier one can still be on its way."""

    def __init__(self) -> None:
        self._held: list[tuple[int, int, Edge]] = []
        self._arrivals = count()

    @property
    def oldest(self) -> int | None:
        return self._held[0][0] if self._held else None

    def add(self, edge: Edge) -> None:
        heapq.heappush(self._held, (edge.time, next(self._arrivals), edge))

    def release(self, until: int) -> list[Edge]:
        edges = []
        while self._held and self._held[0][0] <= until:
            edges.append(heapq.heappop(self._held)[2])
        return edges
