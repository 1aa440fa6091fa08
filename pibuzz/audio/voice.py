"""Finds the clip for a line: in memory, on disk, or from the speech engine."""

import math
import queue
import threading
import time
from array import array
from collections import OrderedDict
from collections.abc import Callable
from itertools import count

from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.mixer import RATE, Clip
from pibuzz.audio.pronunciation import pronounced
from pibuzz.core.cues import Say
from pibuzz.core.settings import Settings
from pibuzz.core.units import SECOND
from pibuzz.devices.speech.engine import Engine, SpeechUnavailable, Utterance
from pibuzz.files.schema import SPEECH_RATE, VOICES

CLIPS_IN_MEMORY = 48  # about 0.1 MB each; must hold one forecast
RETRY_AFTER = 20.0
_NOW, _AHEAD, _STOP = 0, 1, -1
_MOST_AHEAD = 200
_Job = tuple[int, int, Utterance | None, Clip]


class Voice:
    """Renders on the caller's thread. `on_change` gets why there is no speech, or None."""

    def __init__(
        self,
        settings: Settings,
        cache: ClipCache,
        engine: Engine,
        on_change: Callable[[str | None], None],
        retry_after: float = math.inf,
    ) -> None:
        self._settings, self._cache, self._engine = settings, cache, engine
        self._on_change, self._retry_after = on_change, retry_after
        self._failed_at: float | None = None
        self._clips: OrderedDict[Utterance, Clip] = OrderedDict()
        self._lock = threading.Lock()

    def clip(self, say: Say, language: str, ahead: bool = False) -> Clip:
        utterance = Utterance(
            pronounced(say.text, language),
            language,
            self._settings[VOICES[language]],
            self._settings[SPEECH_RATE],
            RATE,
            say.within / SECOND if say.within else None,
        )
        with self._lock:
            known = self._clips.pop(utterance, None)
            # One that failed is tried again.
            clip = known if known and (known.samples is None or known.samples) else Clip()
            self._clips[utterance] = clip
            if len(self._clips) > CLIPS_IN_MEMORY:
                self._clips.popitem(last=False)
        if clip.samples is None and not (ahead and clip is known):
            self._make(utterance, clip, ahead)
        return clip

    def close(self) -> None:
        self._engine.close()

    def _make(self, utterance: Utterance, clip: Clip, ahead: bool) -> None:
        if not self._load(utterance, clip):
            self._render(utterance, clip)

    def _load(self, utterance: Utterance, clip: Clip) -> bool:
        if clip.samples is None and (samples := self._cache.get(utterance)) is not None:
            clip.samples = array("h", samples)
        return clip.samples is not None

    def _render(self, utterance: Utterance, clip: Clip) -> None:
        resting = (
            self._failed_at is not None and time.monotonic() - self._failed_at < self._retry_after
        )
        if resting or not any(char.isalnum() for char in utterance.text):
            clip.samples = array("h")
            return
        try:
            samples = self._engine.render(utterance)
        except SpeechUnavailable as error:
            clip.samples = array("h")
            if self._failed_at is None:
                self._on_change(str(error))
            self._failed_at = time.monotonic()
            return
        clip.samples = array("h", samples)
        self._cache.put(utterance, samples)
        if self._failed_at is not None:
            self._failed_at = None
            self._on_change(None)


class BackgroundVoice(Voice):
    """Returns at once, with a clip that fills later. The disk and the engine each have a thread, so
    that a hung engine does not hold up the numbers that are already cached."""

    def __init__(
        self,
        settings: Settings,
        cache: ClipCache,
        engine: Engine,
        on_change: Callable[[str | None], None],
        retry_after: float = RETRY_AFTER,
    ) -> None:
        super().__init__(settings, cache, engine, on_change, retry_after)
        self._order = count()
        self._to_load: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._to_render: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        threading.Thread(target=self._keep_loading, name="clips", daemon=True).start()
        threading.Thread(target=self._keep_rendering, name="speech", daemon=True).start()

    def close(self) -> None:
        self._on_change = lambda _: None
        for jobs in (self._to_load, self._to_render):
            jobs.put((_STOP, next(self._order), None, Clip()))
        super().close()

    def _make(self, utterance: Utterance, clip: Clip, ahead: bool) -> None:
        # What is needed now goes in order; of the guesses ahead, the newest are the likeliest.
        order = -next(self._order) if ahead else next(self._order)
        self._to_load.put((_AHEAD if ahead else _NOW, order, utterance, clip))

    def _keep_loading(self) -> None:
        while (job := self._to_load.get())[2] is not None:
            if self._load(job[2], job[3]):
                continue
            if job[0] == _AHEAD and self._to_render.qsize() > _MOST_AHEAD:
                continue  # it will be asked for again if it is ever due
            self._to_render.put(job)

    def _keep_rendering(self) -> None:
        while (job := self._to_render.get())[2] is not None:
            if not self._load(job[2], job[3]):
                self._render(job[2], job[3])
