"""Computes the samples of a tone from its notes."""

import math
from array import array
from functools import cache

from pibuzz.audio.mixer import RATE, Clip
from pibuzz.core.games import GAMES
from pibuzz.core.tones import SHARED, Note, Tone

ALL_TONES = (*SHARED, *(tone for game in GAMES.values() for tone in game.rulebook.tones))
_LEVEL = 20_000
_ATTACK, _RELEASE = 0.002, 0.02


@cache
def tone_clip(tone: Tone) -> Clip:
    return Clip(array("h", [sample for note in tone.notes for sample in _samples(note)]))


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
