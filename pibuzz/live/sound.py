"""Opens the box's voice and its mixer, and tells when either is lost."""

import logging
from collections.abc import Sequence
from pathlib import Path

from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.mixer_process.handle import MixerProcess
from pibuzz.audio.narrator import Narrator
from pibuzz.audio.synthesis import Synthesis
from pibuzz.audio.voice import BackgroundVoice
from pibuzz.core.faults import NO_SOUND, Fault, Report
from pibuzz.core.settings import LANGUAGE, Settings
from pibuzz.core.text import Text
from pibuzz.devices import speaker
from pibuzz.devices.speech.engine import Engine
from pibuzz.files import schema
from pibuzz.live.extras import voice_is_awaited

log = logging.getLogger(__name__)

VOICE_RETRY = 20.0  # seconds before an engine that failed is tried again
_NO_VOICE = Fault(Text("No voice"), Text("I have lost my voice, so I play with tones."))
_ONLY_THE_PACK = Fault(Text("No voice"), Text("I cannot say your own names and themes."))


def open_voice(
    settings: Settings, cache: Path, engines: Sequence[Engine], report: Report
) -> BackgroundVoice:
    def on_change(trouble: str | None) -> None:
        if trouble:
            log.warning("No voice: %s. The game goes on with %s.", trouble, left)
        expected = fault is _ONLY_THE_PACK and voice_is_awaited()
        report("voice", fault if trouble and not expected else None)

    fault, left = _NO_VOICE, "tones and captions"
    if schema.wants_the_pack(settings, settings[LANGUAGE]):
        fault, left = _ONLY_THE_PACK, "the recorded lines"
    synthesis = Synthesis(ClipCache(cache), engines, on_change, VOICE_RETRY)
    return BackgroundVoice(Narrator(settings, synthesis))


def open_mixer(settings: Settings, report: Report) -> MixerProcess:
    def on_change(name: str | None, trouble: str) -> None:
        if name is None:
            log.warning("No sound: %s. The game goes on in silence.", trouble)
        elif wanted and speaker.rank(name, wanted) >= 0:
            log.warning("audio.device: %r cannot be opened. Speaker: %s", wanted, name)
        else:
            log.info("Speaker: %s", name)
        report("speaker", None if name else NO_SOUND)

    wanted = settings[schema.AUDIO_DEVICE]
    mixer = MixerProcess(wanted, on_change)
    if wanted != schema.NONE:
        mixer.start()
    return mixer
