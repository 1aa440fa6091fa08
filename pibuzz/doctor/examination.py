"""Runs the checks in order, leaving out those that an earlier failure makes pointless."""

import math
from collections.abc import Collection, Container, Iterator
from contextlib import ExitStack, closing

from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.mixer import Mixer
from pibuzz.audio.narrator import Narrator
from pibuzz.audio.schedule import Entry
from pibuzz.audio.synthesis import Synthesis
from pibuzz.audio.tones import tone_clip
from pibuzz.audio.voice import Voice
from pibuzz.core.cues import Cut, Say
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context
from pibuzz.core.settings import LANGUAGE, VOLUME, Settings
from pibuzz.core.text import Refused
from pibuzz.devices import gpio
from pibuzz.devices.speech.engine import Engine
from pibuzz.doctor import appliance, checks, hands_on, sound, usb, voices
from pibuzz.doctor.checks import Finding, Tell
from pibuzz.files import schema
from pibuzz.files.folders import Folders
from pibuzz.files.loading import Loaded, built_in_library, load


def examine(
    folders: Folders, tests: bool, wait: float, tell: Tell, in_use: Collection[str] = ()
) -> Iterator[Finding]:
    """`in_use` names the devices that a box, playing beside the doctor, has."""
    try:
        loaded = load(folders, most_read=math.inf)
        for fault in loaded.faults.values():
            yield Finding("files", "fail", str(fault.explanation), "mend that file")
        if not loaded.faults:
            yield Finding("files", "ok", f"settings: {folders.config_file() or 'the defaults'}")
    except Refused as cause:
        yield Finding("files", "fail", str(cause), "mend that file; the defaults are checked below")
        loaded = Loaded(schema.completed({}), built_in_library())
    settings = loaded.settings
    yield from checks.permissions(settings)
    yield checks.chip(settings)
    yield from voices.check(settings, folders, try_kokoro=not in_use)  # it may not fit twice
    yield from checks.edges(folders, settings)
    yield from usb.check(folders)
    yield from appliance.check(folders)
    if in_use:
        yield from _what_the_box_lacks(settings, folders, in_use)
        return
    if checks.service_is_running():
        fix = "run `sudo systemctl stop pibuzz`, this check, then `sudo systemctl start pibuzz`"
        yield Finding("pins", "fail", "the pibuzz service holds the pins, screen and speaker", fix)
        return
    yield (screen := checks.screen(settings))
    with ExitStack() as stack:
        mixer = Mixer()
        yield (audio := sound.open_speaker(settings, folders, mixer, stack))
        if tests and screen.status == "ok":
            hands_on.show_pattern(settings, stack, tell)
        on_usb = usb.taught(folders)
        if settings[schema.BACKEND] != schema.NONE:
            yield from _pins(settings, on_usb, stack, wait if tests else None, tell)
        if tests and on_usb:
            yield from usb.try_buttons(on_usb, wait, tell)
        if tests and audio.status in ("ok", "warn"):
            _speak(loaded, mixer, tell)


def _what_the_box_lacks(
    settings: Settings, folders: Folders, in_use: Collection[str]
) -> Iterator[Finding]:
    yield Finding(", ".join(in_use), "skip", "the box has them, and speaks for them")
    if "screen" not in in_use:
        yield checks.screen(settings)
    if "speaker" not in in_use:
        with ExitStack() as stack:
            yield sound.open_speaker(settings, folders, Mixer(), stack)


def _pins(
    settings: Settings, on_usb: Container[str], stack: ExitStack, wait: float | None, tell: Tell
) -> Iterator[Finding]:
    presses = hands_on.Presses()
    buttons, lamps = schema.button_pins(settings), schema.lamp_pins(settings)
    try:
        factory = gpio.open_factory(settings[schema.BACKEND])
        claimed = gpio.claimed_pins(settings[schema.BACKEND])
        panel = gpio.Panel(factory, buttons, lamps, presses.note, claimed)
    except gpio.PinsUnavailable as error:
        yield Finding("pins", "fail", "the back end cannot open them", str(error))
        return
    stack.callback(panel.close)
    has = f"{len(panel.buttons)} buttons and {len(panel.lamps)} lamps"
    yield Finding("pins", "ok", f"{type(factory).__name__} has {has}")
    for part, name, pin, _, advice in panel.refusals:
        yield Finding(f"{part} {name}", "fail", f"GPIO{pin} cannot be used", advice)
    if wait is not None:
        working = {button: buttons[button] for button in panel.buttons if button not in on_usb}
        yield from hands_on.try_buttons(panel, presses, working, wait, tell)


def _speak(loaded: Loaded, mixer: Mixer, tell: Tell) -> None:
    settings = loaded.settings
    text = Context(0, settings, loaded.library).words.tr("If you can hear me, the speaker works.")
    tell(f'You should hear a jingle, then: "{text}"')
    synthesis = Synthesis(ClipCache(None), [Engine()], lambda _: None)
    with closing(Voice(Narrator(settings, synthesis))) as voice:
        line = Entry(0, voice.clip(Say((text,)), settings[LANGUAGE]), speech=True)
    mixer.volume = settings[VOLUME]
    mixer.submit(Cut.NOTHING, [Entry(0, tone_clip(tones.WIN)), line])
    mixer.wait_for_silence(10)
