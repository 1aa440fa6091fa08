"""Rendered speech on disk. Losing any of it only costs rendering it again."""

import contextlib
import hashlib
import io
import wave
from pathlib import Path

from pibuzz.devices.speech.engine import Utterance
from pibuzz.files.text import write_whole

MOST_CLIPS = 4_000  # about 200 MB
_RENDERING = 1  # raise it when the worker's output changes


class ClipCache:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def get(self, utterance: Utterance) -> bytes | None:
        if self._folder is None:
            return None
        try:
            with wave.open(str(self._folder / _name(utterance))) as file:
                samples = file.readframes(file.getnframes())
                return samples if len(samples) == 2 * file.getnframes() else None
        except (OSError, EOFError, wave.Error, RuntimeError):
            return None

    def put(self, utterance: Utterance, samples: bytes) -> None:
        if self._folder is None:
            return
        with wave.open(content := io.BytesIO(), "wb") as file:
            file.setparams((1, 2, utterance.sample_rate, 0, "NONE", ""))
            file.writeframes(samples)
        with contextlib.suppress(OSError):
            write_whole(self._folder / _name(utterance), content.getvalue())

    def prune(self) -> None:
        """Lines with names and scores in them would pile up for ever."""
        with contextlib.suppress(OSError):
            clips = list(self._folder.glob("*.wav")) if self._folder else []
            if len(clips) > MOST_CLIPS:
                clips.sort(key=lambda clip: clip.stat().st_atime)
                for clip in clips[: len(clips) - MOST_CLIPS * 3 // 4]:
                    clip.unlink()


def _name(utterance: Utterance) -> str:
    return hashlib.sha256(repr((_RENDERING, *utterance)).encode()).hexdigest()[:24] + ".wav"
