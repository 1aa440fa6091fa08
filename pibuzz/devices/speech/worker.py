"""The child process that renders clips with pyttsx3. It imports nothing of pibuzz."""

import base64
import contextlib
import json
import os
import signal
import sys
import tempfile
import threading
import time
from array import array
from pathlib import Path
from typing import Any

FASTEST = 450  # words a minute; espeak is no faster beyond it
FINISHED_WITHIN = 10.0
QUIET = 250  # of 32767
PEAK = 24_000  # leaves room for a tone on top
FADE = 0.004
USUAL_ACCENTS = ("fr-fr", "en-gb", "en-us")
NEVER_USED = ("numpy", "ssl", "_hashlib")  # miniaudio would load them: OpenSSL alone takes 5 MB


class Synthesiser:
    def __init__(self) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except Exception as error:
            advice = ": run `sudo apt install espeak-ng`" if sys.platform == "linux" else ""
            raise OSError(f"no speech engine ({str(error).strip()[:80]}){advice}") from error
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", self._on_finished)
        self._engine.proxy.setBusy(False)  # as after any run: properties then apply at once
        self._chosen: tuple[str, str] | None = None

    def voices(self) -> list[dict[str, Any]]:
        return [
            {"id": voice.id, "name": voice.name, "languages": [*map(_tag, voice.languages or ())]}
            for voice in self._engine.getProperty("voices")
        ]

    def render(
        self,
        text: str,
        language: str,
        voice: str,
        rate: int,
        sample_rate: int,
        within: float | None,
    ) -> "array[int]":
        self._choose(language, voice)
        samples = self._speak(text, rate, sample_rate)
        room = round(within * sample_rate) if within else len(samples)
        while len(samples) > room and rate < FASTEST:
            rate = min(FASTEST, round(rate * len(samples) / room * 1.05))
            samples = self._speak(text, rate, sample_rate)
        return _levelled(samples[:room], round(FADE * sample_rate))

    def _on_finished(self, completed: bool, **_: object) -> None:
        if completed:
            self._finished.set()

    def _choose(self, language: str, wanted: str) -> None:
        if self._chosen == (language, wanted):
            return
        chosen = pick_voice(self.voices(), language, wanted)
        self._engine.setProperty("voice", chosen)
        if str(self._engine.getProperty("voice")).lower() != chosen.lower():
            raise OSError(f"the speech engine refused the voice {chosen}")
        self._chosen = (language, wanted)

    def _speak(self, text: str, rate: int, sample_rate: int) -> "array[int]":
        import miniaudio

        in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # spares the SD card
        with tempfile.TemporaryDirectory(dir=in_memory) as folder:
            path = Path(folder, "clip.wav")
            self._finished.clear()
            self._engine.setProperty("rate", rate)
            self._engine.save_to_file(text, str(path))
            _wait_for_espeak()
            self._engine.runAndWait()  # may return before the file exists
            if not self._finished.wait(FINISHED_WITHIN) or not path.exists():
                raise OSError("the speech engine wrote no sound")
            _wait_for_espeak()
            # Each system's driver has its own file type and sample rate.
            sound = miniaudio.decode(path.read_bytes(), nchannels=1, sample_rate=sample_rate)
        return _trimmed(sound.samples)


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


def _wait_for_espeak() -> None:
    """espeak also counts as busy while it takes a new rate, and a run begun then cancels both the
    rate and its own text. On a loaded machine that spoils a fifth of all clips."""
    espeak = sys.modules.get("pyttsx3.drivers._espeak")
    while espeak and espeak.IsPlaying():
        time.sleep(0.002)


def _tag(language: str | bytes) -> str:
    text = language.decode(errors="ignore") if isinstance(language, bytes) else language
    return "".join(char for char in text if char.isprintable()).lower().replace("_", "-")


def _trimmed(samples: "array[int]") -> "array[int]":
    places = range(len(samples))
    first = next((at for at in places if abs(samples[at]) > QUIET), 0)
    last = next((at for at in reversed(places) if abs(samples[at]) > QUIET), -1)
    return samples[first : last + 1]


def _levelled(samples: "array[int]", fade: int) -> "array[int]":
    gain = min(4.0, PEAK / max(1, max(samples, default=0), -min(samples, default=0)))
    levelled = array("h", [int(sample * gain) for sample in samples])
    for step in range(min(fade, len(levelled))):
        levelled[-1 - step] = levelled[-1 - step] * step // fade
    return levelled


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    sys.modules.update(dict.fromkeys(NEVER_USED))  # type: ignore[arg-type]
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # pyttsx3 prints at each save
    synthesiser = None
    for line in sys.stdin:
        reply: dict[str, object]
        try:
            synthesiser = synthesiser or Synthesiser()
            if request := json.loads(line):
                reply = {"samples": base64.b64encode(synthesiser.render(**request)).decode()}
            else:
                reply = {"voices": synthesiser.voices()}
        except Exception as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
