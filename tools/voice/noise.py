"""Noise to listen through."""

import numpy as np

from pibuzz.audio.clip import RATE

_HISS_UNDER_THE_SPEECH = 8  # dB
_BLOCK = RATE // 50
_SILENCE = 0.01  # a block under this share of the loudest one's level is a pause


def steady_noise(speech: np.ndarray) -> np.ndarray:
    """Adds pink noise."""
    spectrum = np.fft.rfft(np.random.default_rng(len(speech)).normal(size=len(speech)))
    pitches = np.maximum(100, np.fft.rfftfreq(len(speech), 1 / RATE))
    hiss = np.fft.irfft(spectrum / np.sqrt(pitches), len(speech))
    return mixed(speech, hiss, _HISS_UNDER_THE_SPEECH)


def mixed(speech: np.ndarray, noise: np.ndarray, decibels_under: float) -> np.ndarray:
    gain = level(speech) / level(noise) * 10 ** (-decibels_under / 20)
    return (speech + gain * noise).astype(np.float32)


def level(sound: np.ndarray) -> float:
    """The root mean square, leaving out the pauses."""
    powers = (sound[: len(sound) // _BLOCK * _BLOCK].reshape(-1, _BLOCK) ** 2).mean(axis=1)
    return float(np.sqrt(powers[powers > powers.max() * _SILENCE**2].mean()))
