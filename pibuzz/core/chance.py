"""Randomness as a function of a seed, so that snapshots and replays carry it."""

from random import Random


def chance(seed: int, *purpose: object) -> Random:
    """A generator of its own for each purpose: one draw never shifts another."""
    return Random(":".join(map(str, (seed, *purpose))))


def next_seed(seed: int, *purpose: object) -> int:
    return chance(seed, *purpose).getrandbits(48)
