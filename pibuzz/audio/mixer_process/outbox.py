"""In the daemon: what one mixer process has yet to be told, most urgent first.

A clip crosses once, in pieces, so that a batch never waits for more than a piece of speech. The
process keeps its copy for as long as the clip lives here, so the voice's limits bound it too.
"""

import threading
import time
from collections import deque
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary, ref

from pibuzz.audio.clip import RATE, Clip
from pibuzz.audio.mixer_process import messages
from pibuzz.audio.mixer_process.messages import Message
from pibuzz.audio.schedule import Entry
from pibuzz.core.cues import Cut

PIECE = 8_192  # samples
_AT_ONCE = RATE // 10  # a sound with a longer delay has time to follow its batch


class _Queued(NamedTuple):
    message: Message
    clips_first: Sequence[int] = ()


class _Due(NamedTuple):
    clip: Clip
    batch: int  # the latest that names it


class Outbox:
    """Only `take` waits. All may be called from any thread."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[_Queued] = deque()
        self._batches = 0
        self._silent_after = 0  # the number of batches that the mixer had when it was last silent
        self._closed = False
        self._next_number = count()
        self._numbers: WeakKeyDictionary[Clip, int] = WeakKeyDictionary()
        self._watched: dict[int, ref[Clip]] = {}
        self._gone: deque[int] = deque()
        self._unsent: dict[int, memoryview] = {}
        # Held on the mixer's behalf: the voice renders a line only while its clip is held.
        self._due: dict[int, _Due] = {}

    @property
    def silent(self) -> bool:
        return self._closed or self._silent_after == self._batches

    @property
    def awaits_a_clip(self) -> bool:
        with self._changed:
            return any(due.clip.samples is None for due in self._due.values())

    def put(self, message: Message, clips_first: Sequence[int] = ()) -> None:
        with self._changed:
            self._queue.append(_Queued(message, clips_first))
            self._changed.notify()

    def put_batch(self, cut: Cut, volume: int, entries: Sequence[Entry]) -> None:
        with self._changed:
            self._batches += 1
            if cut == Cut.EVERYTHING:
                self._due.clear()
            rows, clips_first = [], []
            for delay, clip, speech, on_beat, stand_in, _ in entries:
                number, other = self._hold(clip), self._hold(stand_in) if stand_in else None
                rows.append((delay, number, speech, on_beat, other))
                if delay < _AT_ONCE and (on_beat or not speech):  # other lines wait for their clip
                    clips_first += [number] if other is None else [number, other]
            self.put((messages.BATCH, time.monotonic(), int(cut), volume, rows), clips_first)

    def put_clip(self, clip: Clip) -> int:
        """It crosses once it is filled. Returns its number."""
        with self._changed:
            if clip not in self._numbers:
                self._numbers[clip] = number = next(self._next_number)
                # This takes no lock, since a clip can be freed on any thread at any moment.
                self._watched[number] = ref(clip, lambda _: self._gone.append(number))
                clip.when_filled(self._put_samples)
            return self._numbers[clip]

    def note_status(self, batches: int, still_due: Collection[int], silent: bool) -> None:
        with self._changed:
            self._due = {n: d for n, d in self._due.items() if d.batch > batches or n in still_due}
            if silent:
                self._silent_after = batches

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._due.clear()
            self._changed.notify()

    def take(self) -> Message | None:
        """Waits for the next message. None once the outbox is closed."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or self._queue or self._gone or self._unsent
            )
            if self._closed:
                return None
            if self._queue:
                missing = [each for each in self._queue[0].clips_first if each in self._unsent]
                return self._piece(missing[0]) if missing else self._queue.popleft().message
            if self._gone:
                del self._watched[number := self._gone.popleft()]
                self._unsent.pop(number, None)
                return messages.FORGET, number
            due = (number for number in self._due if number in self._unsent)
            return self._piece(next(due, next(iter(self._unsent))))

    def _hold(self, clip: Clip) -> int:
        self._due[number := self.put_clip(clip)] = _Due(clip, self._batches)
        return number

    def _put_samples(self, clip: Clip) -> None:
        with self._changed:
            self._unsent[self._numbers[clip]] = memoryview(clip.samples or b"")
            self._changed.notify()

    def _piece(self, number: int) -> Message:
        samples = self._unsent[number]
        if is_last := len(samples) <= PIECE:
            del self._unsent[number]
        else:
            self._unsent[number] = samples[PIECE:]
        return messages.SAMPLES, number, samples[:PIECE].tobytes(), is_last
