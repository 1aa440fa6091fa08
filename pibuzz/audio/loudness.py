"""Brings speech and tones to the same loudness, so that one volume suits both.

Equal peaks would not do: a steady tone has far more energy than a word with the same peak.
"""

import math
from array import array
from collections.abc import Sequence
from operator import mul

from pibuzz.audio.mixer import RATE

LOUDNESS = 6_900  # 13.5 dB under full scale: about the most that a spoken line allows unclipped
HIGHEST_PEAK = 31_000
_MOST_GAIN = 8.0  # anything quieter is noise, not a word
_BLOCK, _BLOCKS = RATE // 50, 5  # the ear sums a sound over about a tenth of a second


def loudness(samples: Sequence[float]) -> float:
    """The root mean square of the loudest tenth of a second."""
    blocks = (samples[at : at + _BLOCK] for at in range(0, len(samples), _BLOCK))
    energies = [sum(map(mul, block, block)) for block in blocks]
    loudest = max((sum(energies[at : at + _BLOCKS]) for at in range(len(energies))), default=0)
    return math.sqrt(loudest / (_BLOCK * _BLOCKS))


def levelled(samples: Sequence[float]) -> "array[int]":
    peak = max(1, max(samples, default=0), -min(samples, default=0))
    gain = min(_MOST_GAIN, LOUDNESS / max(1, loudness(samples)), HIGHEST_PEAK / peak)
    return array("h", [int(sample * gain) for sample in samples])
