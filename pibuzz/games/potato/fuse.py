"""How long a fuse burns, and how it ticks. The ticks know nothing of when it will blow."""

from collections.abc import Iterator
from itertools import count
from random import Random

from pibuzz.core.units import MS, seconds

SLOWEST, QUICKEST = 900 * MS, 200 * MS  # from one tick to the next
_LONGEST_STRETCH = 6.5  # thirds of the average, which one draw in ninety would pass


def drawn(dice: Random, average: float, *, relit: bool = False) -> int:
    """A third of the average is safe. Two more thirds each end like an atom's decay, so a fuse that
    has burnt long is never "due". One that is lit again has only the last of them left."""
    safe, stretches = (0.25, 1) if relit else (1, 2)
    while (thirds := sum(dice.expovariate(1) for _ in range(stretches))) > _LONGEST_STRETCH:
        pass
    return seconds(round((safe + thirds) * average / 3, 3))


def ticks(start: int, end: int, average: float) -> Iterator[tuple[int, int]]:
    """The number and the time of each tick from `start` until `end`, since the lighting."""
    time = 0
    for number in count(1):
        time += max(QUICKEST, SLOWEST - (SLOWEST - QUICKEST) * time // seconds(1.2 * average))
        if time >= end:
            return
        if time >= start:
            yield number, time
