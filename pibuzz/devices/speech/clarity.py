"""Makes a soft, dark voice carry across a loud room, at the same loudness."""

from typing import Any

import numpy as np

Samples = Any  # a numpy array of floats, from -1 to 1

# Decibels by frequency. Consonants are told apart above 1 kHz, and the power is mostly below.
_TILT = {100: -12, 300: -5, 1_000: 2, 2_000: 7, 4_500: 7, 8_000: 2}
_RATIO = 2.5
_MOST_BOOST = 12  # dB; more would bring up breath and hiss
_HOLD, _SMOOTHING = 0.01, 0.026  # seconds


def clearer(sound: Samples, rate: int) -> Samples:
    return _compressed(_brightened(sound, rate), rate)


def _brightened(sound: Samples, rate: int) -> Samples:
    size = len(sound) + rate // 10  # or the end would wrap round to the start
    decibels = np.interp(np.fft.rfftfreq(size, 1 / rate), list(_TILT), list(_TILT.values()))
    return np.fft.irfft(np.fft.rfft(sound, size) * 10 ** (decibels / 20), size)[: len(sound)]


def _compressed(sound: Samples, rate: int) -> Samples:
    """Raises the weak sounds, such as the last consonant of a line."""
    reach, window = round(_HOLD * rate / 2), np.hanning(round(_SMOOTHING * rate))
    peaks = np.lib.stride_tricks.sliding_window_view(np.pad(abs(sound), reach), 2 * reach + 1)
    envelope = np.convolve(peaks.max(axis=1), window, "same")[: len(sound)] + 1e-9
    under = 20 * np.log10(envelope.max() / envelope)
    return sound * 10 ** (np.minimum(_MOST_BOOST, under * (1 - 1 / _RATIO)) / 20)
