"""The loop's outputs. Lamps are set at once; all else is handed to a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from PIL import Image

from pibuzz.audio import tones
from pibuzz.audio.mixer import Mixer
from pibuzz.audio.playback import play
from pibuzz.audio.voice import Voice
from pibuzz.core.box import Box, Step
from pibuzz.core.faults import Fault
from pibuzz.core.library import Library
from pibuzz.core.table.forecast import forecast
from pibuzz.core.table.saved import worth_saving
from pibuzz.core.table.state import Table
from pibuzz.core.views import Screen, View
from pibuzz.core.words import Message
from pibuzz.devices.gpio import Panel
from pibuzz.devices.oled import Oled, ScreenUnavailable
from pibuzz.live.worker import Worker
from pibuzz.screen.drawing import frame
from pibuzz.store.store import Report, Store

log = logging.getLogger(__name__)

SCREEN_REFRESH = 3.0
SAVE_RETRY = 5.0
_FORECAST_DELAY = 0.03
_NO_SCREEN = Fault(Message("No screen"), Message("I cannot find my screen. Play on by ear."))


class Lamps:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def update(self, box: Box, view: View, steps: Sequence[Step]) -> None:
        self._panel.light(view.lamps)


class Sounds:
    def __init__(self, voice: Voice, mixer: Mixer) -> None:
        self._voice, self._mixer = voice, mixer
        self._forecaster = Worker("forecast", self._prepare)

    def update(self, box: Box, view: View, steps: Sequence[Step]) -> None:
        for step in steps:
            play(step, self._voice, self._mixer)
        if steps:
            self._forecaster.submit((box.table, box.now, box.library))

    def close(self) -> None:
        self._forecaster.close()
        self._voice.close()

    def _prepare(self, job: tuple[Table, int, Library], _: bool) -> None:
        time.sleep(_FORECAST_DELAY)  # the slap's own sound and picture go first
        for name in tones.NAMES:
            tones.tone(name)
        for say, language in forecast(*job):
            self._voice.clip(say, language, ahead=True)


class Painter:
    def __init__(
        self, oled: Oled | None, report: Report, on_frame: Callable[[Image.Image], None]
    ) -> None:
        self._oled, self._report, self._on_frame = oled, report, on_frame
        self._shown: tuple[Screen, bool] | None = None
        self._missing = False
        self._set_up_at = time.monotonic()
        self._worker = Worker("screen", self._paint, SCREEN_REFRESH if oled else None)

    def update(self, box: Box, view: View, steps: Sequence[Step]) -> None:
        if (view.screen, view.asleep) != self._shown:
            self._shown = view.screen, view.asleep
            self._worker.submit(view)

    def close(self) -> None:
        if self._worker.close() and self._oled:
            self._oled.close()

    def _paint(self, view: View, repeated: bool) -> None:
        image = frame(view)
        if not repeated:
            self._on_frame(image)
        if self._oled is None:
            return
        if set_up_again := time.monotonic() - self._set_up_at >= SCREEN_REFRESH:
            self._set_up_at = time.monotonic()
        try:
            self._oled.show(None if view.asleep else image, set_up_again)
        except ScreenUnavailable as error:
            if not self._missing:
                log.warning("No screen (%s). `pibuzz doctor` can help.", error)
                self._report("screen", _NO_SCREEN)
            self._missing = True
            return
        if self._missing:
            log.info("The screen is back.")
            self._missing = False
            self._report("screen", None)


class Saver:
    def __init__(self, store: Store, table: Table) -> None:
        self._store = store
        self._unsaved: dict[str | None, Table] = {}  # the last state of each match, oldest first
        self._lock = threading.Lock()
        self._worker = Worker("store", self._write, SAVE_RETRY)
        self._submit(table)  # finds out at once whether the disk can be written

    def update(self, box: Box, view: View, steps: Sequence[Step]) -> None:
        for step in steps:
            if worth_saving(step.before, step.table):
                self._submit(step.table)

    def close(self, last: Table) -> None:
        self._submit(last)
        if self._worker.close(time_out=10):
            self._store.close()

    def _submit(self, table: Table) -> None:
        key = table.match.id if table.match else None
        with self._lock:
            self._unsaved.pop(key, None)
            self._unsaved[key] = table
        self._worker.submit(table)

    def _write(self, *_: object) -> None:
        with self._lock:
            batch = dict(self._unsaved)
        if batch and self._store.save([*batch.values()]):
            with self._lock:
                self._unsaved = {k: t for k, t in self._unsaved.items() if t is not batch.get(k)}
