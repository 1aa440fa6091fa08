"""The box's own sounds, computed from a few notes each."""

import math
from array import array
from functools import cache
from typing import NamedTuple

from pibuzz.audio.mixer import RATE, Clip
from pibuzz.core.buttons import PLAYERS

_LEVEL = 20_000
_ATTACK, _RELEASE = 0.002, 0.02
# Small speakers have no bass, so even the low sounds carry their harmonics.
_CLEAR, _BRASSY, _BUZZING = (1.0, 0.25), (1.0, 0.6, 0.45, 0.3), (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


class Note(NamedTuple):
    pitch: float  # semitones above the A at 440 Hz
    length: float
    slide: float = 0
    timbre: tuple[float, ...] = _CLEAR


def _tune(timbre: tuple[float, ...], *notes: tuple[float, float]) -> tuple[Note, ...]:
    return tuple(Note(pitch, length, timbre=timbre) for pitch, length in notes)


def _chirp(place: int) -> tuple[Note, ...]:
    """Neighbours differ in both pitch and shape: rising, falling, or two notes."""
    pitch = (3, 5, 7, 10, 12, 15, 17, 19, 22)[place]
    shapes = (
        (Note(pitch, 0.11, 7),),
        (Note(pitch + 7, 0.11, -7),),
        (Note(pitch, 0.05), Note(pitch + 5, 0.06)),
    )
    return shapes[place % len(shapes)]


_TONES: dict[str, tuple[Note, ...]] = {
    **{f"chirp {button}": _chirp(place) for place, button in enumerate(PLAYERS)},
    "tick": (Note(12, 0.09),),
    "signal": _tune(_BRASSY, (19, 0.11), (24, 0.11), (19, 0.11), (24, 0.22)),
    "warning": _tune(_CLEAR, (19, 0.14), (15, 0.22)),
    "win": _tune(_CLEAR, (3, 0.08), (7, 0.08), (10, 0.08), (15, 0.2)),
    "fanfare": _tune(_BRASSY, (3, 0.14), (3, 0.14), (3, 0.14), (10, 0.3), (7, 0.14), (15, 0.55)),
    "boo": (Note(-10, 0.5, -7, _BUZZING),),
    "miss": _tune(_BRASSY, (-2, 0.16), (-7, 0.3)),
    "reopen": _tune(_CLEAR, (0, 0.1), (12, 0.16)),
    "horn": (Note(-9, 0.6, 0, _BUZZING),),
    "undo": (Note(17, 0.18, -14),),
    "die": _tune(_CLEAR, (20, 0.04), (14, 0.05), (22, 0.04), (16, 0.07), (19, 0.1)),
    "paired": _tune(_CLEAR, (10, 0.08), (17, 0.14)),
}
NAMES = tuple(_TONES)


@cache
def tone(name: str) -> Clip:
    return Clip(array("h", [sample for note in _TONES[name] for sample in _samples(note)]))


def _samples(note: Note) -> list[int]:
    count = round(note.length * RATE)
    cycle = _cycle(note.timbre)
    step = len(cycle) * 440 * 2 ** (note.pitch / 12) / RATE
    glide = 2 ** (note.slide / 12 / count)
    samples, phase = [], 0.0
    for at in range(count):
        envelope = min(1.0, (at + 1) / (_ATTACK * RATE), (count - at) / (_RELEASE * RATE))
        samples.append(int(envelope * cycle[int(phase) % len(cycle)]))
        phase += step
        step *= glide
    return samples


@cache
def _cycle(timbre: tuple[float, ...], size: int = 512) -> list[float]:
    wave = [
        sum(weight * math.sin(math.tau * n * at / size) for n, weight in enumerate(timbre, 1))
        for at in range(size)
    ]
    scale = _LEVEL / max(wave)
    return [value * scale for value in wave]
