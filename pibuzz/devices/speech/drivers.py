"""Has each of pyttsx3's drivers save a line to a file, and waits until the file is whole."""

import locale
import re
import sys
import threading
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

FINISHED_WITHIN = 10.0


class Driver:
    """Saves espeak's speech to a file. Each other driver has its own way of waiting for it."""

    file_name = "clip.wav"

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._done = threading.Event()
        self._errors: list[Exception] = []
        engine.connect("finished-utterance", self._on_finished)
        engine.connect("error", lambda exception, **_: self._errors.append(exception))
        engine.proxy.setBusy(False)  # as after any run: commands then apply at once

    def voices(self) -> list[dict[str, Any]]:
        return [
            {"id": each.id, "name": each.name, "languages": _tags(each.languages or ())}
            for each in self._engine.getProperty("voices")
        ]

    def save(self, text: str, path: Path) -> None:
        self._done.clear()
        self._errors.clear()
        self._engine.save_to_file(text, str(path))
        if self._errors:
            raise OSError(f"the speech engine failed ({self._errors[-1]})")
        if not self._finish() or not path.exists():
            raise OSError("the speech engine wrote no sound")

    def _on_finished(self, completed: bool, **_: object) -> None:
        if completed:
            self._done.set()

    def _finish(self) -> bool:
        _wait_for_espeak()
        self._engine.runAndWait()  # may return before the file exists
        if finished := self._done.wait(FINISHED_WITHIN):
            _wait_for_espeak()
        return finished


class Windows(Driver):
    """The file is whole when `save_to_file` returns, and no event says so."""

    def __init__(self, engine: Any) -> None:
        super().__init__(engine)
        engine.startLoop(useDriverLoop=False)

    def voices(self) -> list[dict[str, Any]]:
        """pyttsx3's own list fails as a whole if one voice has two languages, as in "409;9"."""
        from comtypes.client import CreateObject

        return [
            {
                "id": token.Id,
                "name": token.GetDescription(),
                "languages": _tags(
                    locale.windows_locale.get(int(code, 16))
                    for code in re.findall("[0-9A-Fa-f]+", token.GetAttribute("Language"))
                ),
            }
            for token in CreateObject("SAPI.SpVoice").GetVoices()
        ]

    def _finish(self) -> bool:
        self._engine.iterate()  # or the system's events would pile up unread
        return True


class MacOS(Driver):
    """`runAndWait` would stop the synthesis as soon as it began, so this turns the run loop."""

    file_name = "clip.aiff"

    def _finish(self) -> bool:
        from Foundation import NSDate, NSRunLoop

        give_up = time.monotonic() + FINISHED_WITHIN
        while not self._done.wait(0.002) and time.monotonic() < give_up:
            NSRunLoop.currentRunLoop().runUntilDate_(NSDate.dateWithTimeIntervalSinceNow_(0.01))
        return self._done.is_set()


DRIVERS = {"espeak": Driver, "sapi5": Windows, "nsss": MacOS}


def _wait_for_espeak() -> None:
    """espeak also counts as busy while it takes a new rate, and a run begun then cancels both the
    rate and its own text. On a loaded machine that spoils a fifth of all clips."""
    espeak = sys.modules.get("pyttsx3.drivers._espeak")
    while espeak and espeak.IsPlaying():
        time.sleep(0.002)


def _tags(languages: Iterable[str | bytes | None]) -> list[str]:
    texts = (
        each.decode(errors="ignore") if isinstance(each, bytes) else each for each in languages
    )
    return ["".join(filter(str.isprintable, t)).lower().replace("_", "-") for t in texts if t]
