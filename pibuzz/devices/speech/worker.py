"""The child process that renders clips with pyttsx3. It imports little else, to stay small."""

import os
import sys
import tempfile
from array import array
from pathlib import Path
from typing import Any

from pibuzz.devices.speech import Utterance
from pibuzz.devices.speech.drivers import DRIVERS
from pibuzz.devices.speech.loudness import levelled
from pibuzz.devices.speech.serving import serve
from pibuzz.devices.speech.sound_files import samples_of

FASTEST = 450  # words a minute; espeak is no faster beyond it
QUIET = 250  # of 32767
FADE = 0.004
USUAL_ACCENTS = ("fr-fr", "en-gb", "en-us")
NEVER_USED = ("numpy", "ssl", "_hashlib")  # miniaudio would load them: OpenSSL alone takes 5 MB


class Pyttsx3:
    def __init__(self) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except Exception as error:
            advice = ": run `sudo apt install espeak-ng`" if sys.platform == "linux" else ""
            raise OSError(f"no speech engine ({str(error).strip()[:80]}){advice}") from error
        self._driver = DRIVERS[self._engine.driver_name](self._engine)
        self._chosen: tuple[str, str] | None = None

    def render(self, utterance: Utterance) -> "array[int]":
        text, language, voice, rate, sample_rate, within = utterance
        self._choose(language, voice)
        samples = self._speak(text, rate, sample_rate)
        room = round(within * sample_rate) if within else len(samples)
        while len(samples) > room and rate < FASTEST:
            rate = min(FASTEST, round(rate * len(samples) / room * 1.05))
            samples = self._speak(text, rate, sample_rate)
        return _faded_out(levelled(samples[:room], sample_rate), round(FADE * sample_rate))

    def voices(self) -> list[dict[str, Any]]:
        return self._driver.voices()

    def _choose(self, language: str, wanted: str) -> None:
        if self._chosen == (language, wanted):
            return
        chosen = pick_voice(self._driver.voices(), language, wanted)
        self._engine.setProperty("voice", chosen)
        if str(self._engine.getProperty("voice")).lower() != chosen.lower():
            raise OSError(f"the speech engine refused the voice {chosen}")
        self._chosen = (language, wanted)

    def _speak(self, text: str, rate: int, sample_rate: int) -> "array[int]":
        in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # spares the SD card
        # Windows cannot delete a file that a failed driver has left open.
        with tempfile.TemporaryDirectory(dir=in_memory, ignore_cleanup_errors=True) as folder:
            path = Path(folder, self._driver.file_name)
            self._engine.setProperty("rate", rate)
            self._driver.save(text, path)
            content = path.read_bytes()
        return _trimmed(samples_of(content, sample_rate))


def pick_voice(voices: list[dict[str, Any]], language: str, wanted: str) -> str:
    """By language tag, never by name: "fr" is in Afrikaans."""
    for voice in voices:
        if wanted and wanted.lower() in (voice["id"].lower(), voice["name"].lower()):
            return str(voice["id"])
    candidates = [
        (USUAL_ACCENTS.index(tag) if tag in USUAL_ACCENTS else len(USUAL_ACCENTS), at)
        for at, voice in enumerate(voices)
        for tag in voice["languages"]
        if tag.split("-")[0] == language and not voice["id"].startswith("mb/")
    ]
    if not candidates:
        raise OSError(f"the speech engine has no voice for the language {language!r}")
    return str(voices[min(candidates)[1]]["id"])


def _trimmed(samples: "array[int]") -> "array[int]":
    places = range(len(samples))
    first = next((at for at in places if abs(samples[at]) > QUIET), 0)
    last = next((at for at in reversed(places) if abs(samples[at]) > QUIET), -1)
    return samples[first : last + 1]


def _faded_out(samples: "array[int]", fade: int) -> "array[int]":
    for step in range(min(fade, len(samples))):
        samples[-1 - step] = samples[-1 - step] * step // fade
    return samples


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(NEVER_USED))  # type: ignore[arg-type]
    serve(Pyttsx3)
