"""Speaks with the Kokoro-82M model. It needs the packages of `pibuzz[natural]`."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from pibuzz.devices.speech import kokoro_files
from pibuzz.devices.speech.phonemes import phonemes

Samples = Any  # a numpy array of floats, from -1 to 1

_ITS_RATE = 24_000
_FRAME = 600  # samples; the model gives each phoneme a whole number of frames
_MOST_PHONEMES = 500
# Frames of the silence around a line that need not be rendered. They are a third of a short line.
_SILENT_BEFORE, _SILENT_AFTER = 9, 5
# Words that run on are said before this one, which is then cut off at the silence of its P.
_NEXT_WORD, _MOST_OF_IT = " patʁˈik.", 14
_QUIET = 0.012  # of the loudest sample
_BEFORE_THE_SOUND, _AFTER_THE_SOUND = 120, 480  # samples, kept as fades


class Manner(NamedTuple):
    """The model always gives the same sound for the same manner."""

    speed: float = 0.94
    # The silence before the first word is this much shorter than the model would make it. At its
    # full length, a short French line begins with a stray sound; much shorter, and it loses one.
    onset: float = 1.15
    style: int = 0  # it speaks as if the line had this many more phonemes


USUAL = Manner()


class Kokoro:
    def __init__(self, folder: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._model = onnxruntime.InferenceSession(str(folder / kokoro_files.MODEL), options)
        tokenizer = json.loads((folder / kokoro_files.TOKENIZER).read_text("utf-8"))
        self._tokens: dict[str, int] = tokenizer["model"]["vocab"]
        self._styles = {
            language: np.fromfile(folder / name, np.float32).reshape(-1, 1, 256)
            for language, name in kokoro_files.VOICES.items()
        }

    def say(
        self, text: str, language: str, rate: int, manner: Manner = USUAL, runs_on: bool = False
    ) -> Samples:
        """`runs_on` gives the tune of a sentence that is not over."""
        spelt = "".join(each for each in phonemes(text, language) if each in self._tokens)
        spelt = spelt[:_MOST_PHONEMES]
        if runs_on:
            sound, starts = self._render(spelt + _NEXT_WORD, language, manner, _MOST_OF_IT)
            # A sound comes two or three frames before the place that the model gives it.
            first, last = starts[len(spelt)] - 3 * _FRAME, starts[len(spelt) + 1] + _FRAME // 2
            energy = np.convolve(sound[first:last] ** 2, np.ones(_FRAME // 2), "valid")
            sound = sound[: first + int(energy.argmin()) + _FRAME // 4]
        else:
            ending = "" if spelt.endswith((".", "!", "?")) else "."
            sound, _ = self._render(spelt + ending, language, manner, _SILENT_AFTER)
        return _resampled(_trimmed(sound), rate)

    def _render(
        self, spelt: str, language: str, manner: Manner, skipped_after: int
    ) -> tuple[Samples, Samples]:
        """The sound, and the sample at which each phoneme starts."""
        speeds = np.full(len(spelt) + 2, manner.speed, np.float32)
        speeds[0], speeds[-2:] = manner.onset, 1
        styles = self._styles[language]
        inputs = {
            "input_ids": [[0, *(self._tokens[each] for each in spelt), 0]],
            "style": styles[min(len(styles), len(spelt) + manner.style) - 1],
            "speed": speeds,
            "last_frame": [-skipped_after],
        }
        for skipped in (_SILENT_BEFORE, 0):
            sound, frames = self._model.run(None, {**inputs, "first_frame": [skipped]})
            sound = sound.ravel()
            if abs(sound[: _FRAME // 2]).max() < 2 * _QUIET * abs(sound).max():
                break  # or else the speech had already begun
        return sound, (np.cumsum(frames).astype(int) - skipped) * _FRAME


def _trimmed(sound: Samples) -> Samples:
    loud = np.flatnonzero(abs(sound) >= _QUIET * abs(sound).max())
    sound = sound[max(0, loud[0] - _BEFORE_THE_SOUND) : loud[-1] + _AFTER_THE_SOUND]
    at = np.arange(len(sound))
    return sound * np.minimum(1, np.minimum(at, at[::-1]) / _BEFORE_THE_SOUND)


def _resampled(sound: Samples, rate: int) -> Samples:
    length = round(len(sound) * rate / _ITS_RATE)
    return np.fft.irfft(np.fft.rfft(sound), length) * length / len(sound)
