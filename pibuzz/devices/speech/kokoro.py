"""Speaks with the Kokoro-82M model. It needs the packages of `pibuzz[natural]`."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from pibuzz.devices.speech import kokoro_files
from pibuzz.devices.speech.clarity import Samples, clearer
from pibuzz.devices.speech.phonemes import phonemes

_ITS_RATE = 24_000
_FRAME = 600  # samples; the model gives each phoneme a whole number of frames
_MOST_PHONEMES = 500
# Frames of the silence around a line that need not be rendered. They are a third of a short line.
_SILENT_BEFORE, _SILENT_AFTER = 9, 5
# Words that run on are said before this one, which is then cut off at the silence of its P.
_NEXT_WORD, _MOST_OF_IT = " patʁˈik.", 14
# The model evens out its sound over all that it says at once, which blurs the vowel of a lone word:
# "E" comes out as "A". So a short text is said after one of these, which is then cut off.
_LEADS = {"en": "And next?", "fr": "Et quelle est la suivante ?"}
_QUIET = 0.012  # of the loudest sample
_BEFORE_THE_SOUND, _AFTER_THE_SOUND = 120, 480  # samples, kept as fades


class Manner(NamedTuple):
    """The model always gives the same sound for the same manner."""

    speed: float = 0.94
    # The silence before a French line is this much shorter than the model would make it. At its
    # full length, the line begins with a stray sound; much shorter, and it loses one.
    onset: float = 1.15
    style: int = 0  # it speaks as if the line had this many more phonemes
    short: int = 30  # a text with fewer phonemes gets a lead, which doubles its cost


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
        spelt = self._spelt(text, language)[:_MOST_PHONEMES]
        lead = self._spelt(_LEADS[language], language) + " " if len(spelt) < manner.short else ""
        ending = _NEXT_WORD if runs_on else "" if spelt.endswith((".", "!", "?")) else "."
        skipped = _MOST_OF_IT if runs_on else _SILENT_AFTER
        sound, starts = self._render(lead, spelt + ending, language, manner, skipped)
        # A sound comes two or three frames before the place that the model gives it.
        begin, end = len(lead), len(lead + spelt)
        if runs_on:
            sound = sound[
                : _quietest(sound, starts[end] - 3 * _FRAME, starts[end + 1] + _FRAME // 2)
            ]
        if lead:
            sound = sound[_quietest(sound, starts[begin - 2] - _FRAME, starts[begin] - _FRAME) :]
        sound = _resampled(_trimmed(sound), rate)
        return clearer(sound, rate) if language == "fr" else sound  # the English voice is bright

    def _spelt(self, text: str, language: str) -> str:
        return "".join(each for each in phonemes(text, language) if each in self._tokens)

    def _render(
        self, lead: str, words: str, language: str, manner: Manner, skipped_after: int
    ) -> tuple[Samples, Samples]:
        """The sound, and the sample at which each phoneme starts."""
        spelt = lead + words
        speeds = np.ones(len(spelt) + 2, np.float32)
        speeds[len(lead) + 1 : -2] = manner.speed
        speeds[0] = manner.onset if language == "fr" else 1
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
            if lead or abs(sound[: _FRAME // 2]).max() < 2 * _QUIET * abs(sound).max():
                break  # or else the speech had already begun
        return sound, (np.cumsum(frames).astype(int) - skipped) * _FRAME


def _quietest(sound: Samples, first: int, last: int) -> int:
    energy = np.convolve(sound[first:last] ** 2, np.ones(_FRAME // 2), "valid")
    return int(first + energy.argmin() + _FRAME // 4)


def _trimmed(sound: Samples) -> Samples:
    loud = np.flatnonzero(abs(sound) >= _QUIET * abs(sound).max())
    sound = sound[max(0, loud[0] - _BEFORE_THE_SOUND) : loud[-1] + _AFTER_THE_SOUND]
    at = np.arange(len(sound))
    return sound * np.minimum(1, np.minimum(at, at[::-1]) / _BEFORE_THE_SOUND)


def _resampled(sound: Samples, rate: int) -> Samples:
    length = round(len(sound) * rate / _ITS_RATE)
    return np.fft.irfft(np.fft.rfft(sound), length) * length / len(sound)
