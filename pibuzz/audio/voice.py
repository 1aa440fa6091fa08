"""Finds the clip for a line: in memory, on disk, or from the speech engine."""

import logging
import math
import queue
import threading
import time
from array import array
from collections import OrderedDict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary, ref

from pibuzz.audio.clip import RATE, Clip
from pibuzz.audio.clip_cache import ClipCache
from pibuzz.audio.pronunciation import pronounced
from pibuzz.core.cues import Say
from pibuzz.core.settings import Settings
from pibuzz.core.units import SECOND
from pibuzz.devices.speech.engine import Engine, SpeechUnavailable, Utterance
from pibuzz.files.schema import SPEECH_RATE, VOICES

CLIPS_IN_MEMORY = 48  # must hold one forecast
SAMPLES_IN_MEMORY = 80 * RATE  # 3.5 MB, however long the lines are
RETRY_AFTER = 20.0
_NOW, _AHEAD, _STOP = 0, 1, -1

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    urgency: int
    order: int
    utterance: Utterance | None = None
    # Weak, so that the job lapses once neither the mixer nor a forecast waits for its clip.
    clip: ref[Clip] | None = None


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
        self._clips: WeakValueDictionary[Utterance, Clip] = WeakValueDictionary()
        self._kept: OrderedDict[Utterance, Clip] = OrderedDict()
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
            known = self._clips.get(utterance)
            # One that failed is tried again.
            clip = known if known and (known.samples is None or known.samples) else Clip()
            self._clips[utterance] = clip
            self._kept.pop(utterance, None)
        if ahead or clip.samples:
            self._keep(utterance, clip)
        if clip.samples is None and not (ahead and clip is known):
            self._make(utterance, clip, ahead)
        return clip

    def close(self) -> None:
        self._engine.close()

    def _keep(self, utterance: Utterance, clip: Clip) -> None:
        with self._lock:
            self._kept[utterance] = clip
            size = sum(len(each.samples or ()) for each in self._kept.values())
            while len(self._kept) > CLIPS_IN_MEMORY or size > SAMPLES_IN_MEMORY:
                size -= len(self._kept.popitem(last=False)[1].samples or ())

    def _make(self, utterance: Utterance, clip: Clip, ahead: bool) -> None:
        if not self._load(utterance, clip):
            self._render(utterance, clip)

    def _load(self, utterance: Utterance, clip: Clip) -> bool:
        if clip.samples is None and (samples := self._cache.get(utterance)) is not None:
            clip.fill(array("h", samples))
            self._keep(utterance, clip)
        return clip.samples is not None

    def _render(self, utterance: Utterance, clip: Clip) -> None:
        resting = (
            self._failed_at is not None and time.monotonic() - self._failed_at < self._retry_after
        )
        if resting or not any(char.isalnum() for char in utterance.text):
            clip.fill(array("h"))
            return
        try:
            samples = self._engine.render(utterance)
        except SpeechUnavailable as error:
            clip.fill(array("h"))
            if self._failed_at is None:
                self._on_change(str(error))
            self._failed_at = time.monotonic()
            return
        clip.fill(array("h", samples))
        self._keep(utterance, clip)
        self._cache.put(utterance, samples)
        if self._failed_at is not None:
            self._failed_at = None
            self._on_change(None)


class BackgroundVoice(Voice):
    """Returns at once, with a clip that fills later. The disk and the engine each have a thread, so
    that a hung engine does not hold up the numbers that are already cached.

    A clip that is due is made only for as long as the caller holds on to it.
    """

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
        for name, jobs, work in (
            ("clips", self._to_load, self._load_or_pass_on),
            ("speech", self._to_render, self._load_or_render),
        ):
            threading.Thread(
                target=_work_through, args=(jobs, work), name=name, daemon=True
            ).start()

    def close(self) -> None:
        self._on_change = lambda _: None
        for jobs in (self._to_load, self._to_render):
            jobs.put(_Job(_STOP, next(self._order)))
        super().close()

    def _make(self, utterance: Utterance, clip: Clip, ahead: bool) -> None:
        # What is needed now goes in order; of the guesses ahead, the newest are the likeliest.
        order = -next(self._order) if ahead else next(self._order)
        self._to_load.put(_Job(_AHEAD if ahead else _NOW, order, utterance, ref(clip)))

    def _load_or_pass_on(self, job: _Job, utterance: Utterance, clip: Clip) -> None:
        if not self._load(utterance, clip):
            self._to_render.put(job)

    def _load_or_render(self, job: _Job, utterance: Utterance, clip: Clip) -> None:
        if not self._load(utterance, clip):
            self._render(utterance, clip)


def _work_through(
    jobs: queue.PriorityQueue[_Job], work: Callable[[_Job, Utterance, Clip], None]
) -> None:
    while (job := jobs.get()).utterance and job.clip:
        if clip := job.clip():
            try:
                work(job, job.utterance, clip)
            except Exception:
                log.exception("A spoken line was lost")
                if clip.samples is None:
                    clip.fill(array("h"))  # or the mixer would wait for it for ever
            del clip  # or this thread would keep it wanted until the next job
