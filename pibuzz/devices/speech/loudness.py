"""Brings speech and tones to the same loudness, so that one volume suits both.

Equal peaks would not do: a steady tone has far more energy than a word with the same peak.
"""

import math
from array import array
from collections.abc import Sequence
from operator import mul

LOUDNESS = 6_900  # 13.5 dB under full scale: about the most that a spoken line allows unclipped
HIGHEST_PEAK = 31_000
_MOST_GAIN = 8.0  # anything quieter is noise, not a word
_BLOCK, _BLOCKS = 0.02, 5  # the ear sums a sound over about a tenth of a second


def levelled(samples: Sequence[float], rate: int) -> "array[int]":
    size, peak, energies = round(_BLOCK * rate), 1.0, []
    for at in range(0, len(samples), size):
        block = samples[at : at + size]
        peak = max(peak, max(block), -min(block))
        energies.append(sum(map(mul, block, block)))
    loudest = max((sum(energies[at : at + _BLOCKS]) for at in range(len(energies))), default=0)
    loudness = math.sqrt(loudest / (size * _BLOCKS))
    gain = min(_MOST_GAIN, LOUDNESS / max(1, loudness), HIGHEST_PEAK / peak)
    return array("h", (int(sample * gain) for sample in samples))
