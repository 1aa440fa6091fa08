"""One miniaudio stream, kept open, and found again when the speaker comes and goes."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable, Generator, Iterator
from glob import glob
from typing import Any

from pibuzz.devices import displays
from pibuzz.devices.speaker import level
from pibuzz.devices.speaker.finding import Output, gives_way_to_a_tv, is_jack
from pibuzz.devices.speaker.resampler import Resampler

log = logging.getLogger(__name__)

# Each buffer is a period's milliseconds, and a number of periods.
# A dropout is worse than a delay, so the last two are as deep as 35 ms from slap to sound allows.
_USUAL = (10, 3)  # miniaudio's default of 200 ms puts the chirp 119 ms after the slap
_PULSEAUDIO = (20, 3)  # it buffers only about one period, however many are asked for
_CARD = (5, 4)  # its whole buffer delays the sound, and all but one period guards against a gap
# A MAX98357A has no 22,050 Hz, and at that rate the jack's least period, 1,024 bytes, lasts 23 ms.
CARD_RATE = 48_000
STALLED_AFTER = 0.5  # a lost device may go unreported
FIRST_CALLBACK_WITHIN = 2.0
OPENS_WITHIN = 15.0  # with room for a Zero that is still booting
CLOSES_WITHIN = 2.0
RETRY_EVERY = 3.0
LEVEL_AGAIN_AFTER = 3.0  # a new card can be opened before udev has had alsactl turn it down
_WATCH_EVERY = 0.1
_CARDS = "/dev/snd/*"


class Speaker:
    """Pulls samples from `render` in real time, even with nothing to play them on."""

    def __init__(
        self,
        render: Callable[[int], bytes],
        rate: int,
        find_outputs: Callable[[], list[Output]],
        on_change: Callable[[str | None, str], None],
    ) -> None:
        """`on_change` gets the output's name, or None and why there is none, at each try."""
        self._render, self._rate = render, rate
        self._find_outputs, self._on_change = find_outputs, on_change
        self._pulled_at: float | None = None
        self._rendering = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(1)

    def _run(self) -> None:
        while not self._stopping.is_set():
            cards = _plugged_in(televisions=True)
            try:
                with self._fault_after(OPENS_WITHIN):
                    output, device = self._open()
            except Exception as error:  # also a miniaudio that cannot be imported
                self._on_change(None, str(error))
                retry_at = time.monotonic() + RETRY_EVERY
                while time.monotonic() < retry_at and not self._stopping.wait(_WATCH_EVERY):
                    self._drop_unplayed()
                continue
            level.raise_from_default(output.usb_card)
            self._on_change(output.name, "")
            self._watch(output, cards)
            with self._fault_after(CLOSES_WITHIN):
                device.close()

    def _watch(self, output: Output, cards: set[str]) -> None:
        """Returns when the output stalls, or something comes that may be a better one."""
        level_at = time.monotonic() + LEVEL_AGAIN_AFTER
        yields = gives_way_to_a_tv(output)
        while not self._stopping.wait(_WATCH_EVERY) and (latest := _plugged_in(yields)) <= cards:
            cards = latest
            if time.monotonic() - (self._pulled_at or 0) > STALLED_AFTER:
                log.warning("The speaker %s has stopped.", output.name)
                return
            if time.monotonic() > level_at:
                level_at = math.inf
                level.raise_from_default(output.usb_card)

    @contextlib.contextmanager
    def _fault_after(self, patience: float) -> Iterator[None]:
        """A call to a frozen sound server blocks until it thaws, so another thread must tell."""
        answered = threading.Event()

        def watch() -> None:
            if not answered.wait(patience):
                self._on_change(None, "the sound server or card does not answer")
                while not answered.wait(_WATCH_EVERY):
                    self._drop_unplayed()

        watcher = threading.Thread(target=watch, name="speaker watch", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            answered.set()
            watcher.join()

    def _open(self) -> tuple[Output, Any]:
        failure = "no sound card was found"
        for output in self._find_outputs():
            import miniaudio

            period_ms, periods = _buffer(output)
            rate, render = self._rate, self._render
            if output.backend is miniaudio.Backend.ALSA:  # a sound server converts by itself
                rate, render = CARD_RATE, Resampler(render, rate, CARD_RATE).render
            try:
                device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=rate,
                    buffersize_msec=period_ms,
                    callback_periods=periods,
                    device_id=output.id,
                    backends=[output.backend],
                    app_name="pibuzz",
                )
                self._drop_unplayed()
                stream = self._stream(render, started := threading.Event())
                next(stream)
                device.start(stream)
            except miniaudio.MiniaudioError as error:
                failure = f"{output.name} cannot be opened ({error.args[0]})"
                continue
            if started.wait(FIRST_CALLBACK_WITHIN):
                return output, device
            device.close()
            failure = f"{output.name} takes no sound"
        raise OSError(failure)

    def _stream(
        self, render: Callable[[int], bytes], started: threading.Event
    ) -> Generator[bytes, int, None]:
        frames = yield b""
        self._pulled_at = time.monotonic()
        started.set()
        while True:
            with self._rendering:
                period = render(frames)
            frames = yield period
            self._pulled_at = time.monotonic()

    def _drop_unplayed(self) -> None:
        """Keeps the mixer on the clock, so that a speaker that comes back plays nothing stale."""
        with self._rendering:
            now = time.monotonic()
            if self._pulled_at is not None:
                self._render(round(min(now - self._pulled_at, 60) * self._rate))
            self._pulled_at = now


def _plugged_in(televisions: bool) -> set[str]:
    """A Pi's HDMI is a card all the time, and must be opened again once it has a picture."""
    return {*glob(_CARDS), *map(str, displays.lit() if televisions else ())}


def _buffer(output: Output) -> tuple[int, int]:
    import miniaudio

    if output.backend is miniaudio.Backend.PULSEAUDIO:
        return _PULSEAUDIO
    # The jack has no period under 10 ms, so a fourth would only add delay.
    if output.backend is miniaudio.Backend.ALSA and not is_jack(output.name):
        return _CARD
    return _USUAL
