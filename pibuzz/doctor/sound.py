"""Opens the speaker as the box would, and judges it."""

import queue
from contextlib import ExitStack, suppress

from pibuzz.audio.clip import RATE
from pibuzz.audio.mixer import Mixer
from pibuzz.core.settings import Settings
from pibuzz.devices import speaker
from pibuzz.devices.speaker import level
from pibuzz.doctor.checks import Finding
from pibuzz.files import schema
from pibuzz.files.folders import Folders

_SPEAKER_WITHIN = 20.0


def open_speaker(settings: Settings, folders: Folders, mixer: Mixer, stack: ExitStack) -> Finding:
    wanted = settings[schema.AUDIO_DEVICE]
    if wanted == schema.NONE:
        return Finding("audio", "skip", "audio.device is none")
    installed = folders.boot is not None
    found: list[speaker.Output] = []

    def find() -> list[speaker.Output]:  # on the speaker's thread, since a frozen server blocks it
        found[:] = speaker.cards(wanted) if installed else speaker.outputs(wanted)
        return found

    outcomes: queue.Queue[tuple[str | None, str]] = queue.Queue()
    playing = speaker.Speaker(mixer.render, RATE, find, lambda *news: outcomes.put(news))
    stack.callback(playing.close)
    name, trouble = None, "the sound card does not answer"
    with suppress(queue.Empty):
        name, trouble = outcomes.get(timeout=_SPEAKER_WITHIN)
    if name is None:
        fix = "plug in a USB speaker, or enable your I2S board"
        if found:
            fix = f"stop any program that is playing sound, turn the TV on, or {fix}"
        return Finding("audio", "fail", trouble, fix)
    return _judge(name, wanted, found[:])


def _judge(name: str, wanted: str, found: list[speaker.Output]) -> Finding:
    detail = f"plays on {name}; found: {'; '.join(output.name for output in found)}"
    if wanted and speaker.rank(name, wanted) >= 0:
        return Finding("audio", "fail", detail, f"audio.device {wanted!r} is none of these")
    card = next((output.usb_card for output in found if output.name == name), None)
    if card is not None and (quiet := level.controls_at_default(card)):
        raises = "".join(f"amixer -c {card} sset {control} playback 0dB; " for control in quiet)
        fix = f"if that is too quiet, run `{raises}sudo alsactl store`"
        return Finding("audio", "warn", f"{detail}; its level is at ALSA's default, -20 dB", fix)
    return Finding("audio", "ok", detail)
