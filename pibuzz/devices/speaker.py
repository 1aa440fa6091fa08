"""One miniaudio stream, kept open, and found again when the speaker comes and goes."""

import contextlib
import ctypes
import logging
import re
import sys
import threading
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, NamedTuple

log = logging.getLogger(__name__)

PERIOD_MS = 10  # miniaudio's default of 200 ms puts the chirp 119 ms after the slap
PULSEAUDIO_PERIOD_MS = 14  # it keeps only about one period in hand, and a desktop has other work
STALLED_AFTER = 0.5  # a lost device may go unreported
FIRST_CALLBACK_WITHIN = 2.0
RETRY_EVERY = 3.0
_WATCH_EVERY = 0.1
_CARDS = Path("/dev/snd")
_PREFERENCE = ("usb", "i2s|dac|hifiberry|max98357|voicehat|iqaudio|amp", "headphone|bcm2835")
_ALSA_HANDLER = ctypes.CFUNCTYPE(None)(lambda: None)


class Output(NamedTuple):
    name: str
    backend: Any
    id: Any = None  # None is the system's default


def rank(name: str, wanted: str = "") -> int:
    """Lower is better: the one asked for, USB, I2S, the jack, any other, and HDMI last."""
    if wanted and wanted.casefold() in name.casefold():
        return -1
    if re.search("(?i)hdmi", name):  # first, since a Pi's HDMI calls itself "i2s-hifi"
        return len(_PREFERENCE) + 1
    kinds = (at for at, kind in enumerate(_PREFERENCE) if re.search(kind, name, re.IGNORECASE))
    return next(kinds, len(_PREFERENCE))


def outputs(wanted: str = "") -> list[Output]:
    """The outputs to try, best first."""
    import miniaudio

    class Names(miniaudio.Devices):  # type: ignore[misc]
        def _get_info(self, *_: object) -> dict[str, object]:
            return {}  # asking opens each device, and a busy one fails the whole list

    found: list[Output] = []
    systems = {"darwin": ["COREAUDIO"], "win32": ["WASAPI", "DSOUND"]}
    _silence_alsa()
    for backend in map(
        miniaudio.Backend.__getitem__, systems.get(sys.platform, ["PULSEAUDIO", "ALSA"])
    ):
        try:
            devices = Names([backend]).get_playbacks()
        except miniaudio.MiniaudioError:
            continue
        if backend is miniaudio.Backend.ALSA:
            cards = filter(None, (_card(device, backend) for device in devices))
            found += sorted(cards, key=lambda output: rank(output.name))
        elif devices:  # a desktop's user has already chosen their speaker
            found.append(Output("default", backend))
            found += [Output(device["name"], backend, device["id"]) for device in devices]
    return sorted(found, key=lambda output: rank(output.name, wanted) >= 0)


class Speaker:
    """Pulls samples from `render` in real time, even with nothing to play them on."""

    def __init__(
        self,
        render: Callable[[int], bytes],
        rate: int,
        find_outputs: Callable[[], list[Output]],
        on_change: Callable[[str | None, str], None],
    ) -> None:
        """`on_change` gets the output's name, or None and the reason why there is none."""
        self._render, self._rate = render, rate
        self._find_outputs, self._on_change = find_outputs, on_change
        self._pulled_at: float | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(1)

    def _run(self) -> None:
        silent = False
        while not self._stopping.is_set():
            cards = _card_files()
            try:
                name, device = self._open()
            except Exception as error:  # also a miniaudio that cannot be imported
                if not silent:
                    self._on_change(None, str(error))
                silent = True
                retry_at = time.monotonic() + RETRY_EVERY
                while time.monotonic() < retry_at and not self._stopping.wait(_WATCH_EVERY):
                    self._drop_unplayed()
                continue
            silent = False
            self._on_change(name, "")
            # A new card may be a better one: the USB speaker is back.
            while not self._stopping.wait(_WATCH_EVERY) and _card_files() <= cards:
                cards = _card_files()
                if time.monotonic() - (self._pulled_at or 0) > STALLED_AFTER:
                    log.warning("The speaker %s has stopped.", name)
                    break
            device.close()

    def _open(self) -> tuple[str, Any]:
        failure = "no sound card was found"
        for output in self._find_outputs():
            import miniaudio

            is_pulse = output.backend is miniaudio.Backend.PULSEAUDIO
            try:
                device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=self._rate,
                    buffersize_msec=PULSEAUDIO_PERIOD_MS if is_pulse else PERIOD_MS,
                    device_id=output.id,
                    backends=[output.backend],
                    app_name="pibuzz",
                )
                self._drop_unplayed()
                stream = self._stream(started := threading.Event())
                next(stream)
                device.start(stream)
            except miniaudio.MiniaudioError as error:
                failure = f"{output.name} cannot be opened ({error.args[0]})"
                continue
            if started.wait(FIRST_CALLBACK_WITHIN):
                return output.name, device
            device.close()
            failure = f"{output.name} takes no sound"
        raise OSError(failure)

    def _stream(self, started: threading.Event) -> Generator[bytes, int, None]:
        frames = yield b""
        self._pulled_at = time.monotonic()
        started.set()
        while True:
            frames = yield self._render(frames)
            self._pulled_at = time.monotonic()

    def _drop_unplayed(self) -> None:
        """Keeps the mixer on the clock, so that a speaker that comes back plays nothing stale."""
        now = time.monotonic()
        if self._pulled_at is not None:
            self._render(round(min(now - self._pulled_at, 60) * self._rate))
        self._pulled_at = now


def _card(device: dict[str, Any], backend: Any) -> Output | None:
    """A card itself, with no dmix buffer in front. ALSA's other names are plugins, some unpaced."""
    from miniaudio import ffi

    name = ffi.cast("char (*)[256]", device["id"])  # ALSA's member of the id's union
    address = ffi.string(name[0])
    if not re.fullmatch(rb":\d+,\d+", address):
        return None
    name[0] = b"hw" + address
    return Output(device["name"], backend, device["id"])


def _card_files() -> set[str]:
    try:
        return {path.name for path in _CARDS.iterdir()}
    except OSError:
        return set()


def _silence_alsa() -> None:
    """With no card, ALSA prints dozens of lines at each try."""
    with contextlib.suppress(OSError, AttributeError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_ALSA_HANDLER)
