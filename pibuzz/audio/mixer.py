"""Mixes tones and speech, placing each to the sample.

Its only clock is the number of samples rendered. A batch's delays count from the sample at which it
is picked up, so a chirp and its countdown keep their spacing however late the callback runs.
"""

import time
from array import array
from collections import deque
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, Protocol

from pibuzz.audio.clip import RATE, Clip
from pibuzz.core.cues import Cut

PAUSE = RATE * 16 // 100  # between two lines
MOST_WAITING = 24


class Entry(NamedTuple):
    delay: int  # in samples
    clip: Clip
    speech: bool = False
    on_beat: bool = False
    stand_in: Clip | None = None


class Mixing(Protocol):
    """A mixer, in this process or in another."""

    volume: int

    def submit(self, cut: Cut, entries: Sequence[Entry]) -> None: ...


class _Playing(NamedTuple):
    samples: "array[int]"
    start: int
    speech: bool

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Mixer:
    def __init__(self) -> None:
        self.volume = 100
        self.position = 0
        self._inbox: deque[tuple[Cut, Sequence[Entry]]] = deque()
        self._scheduled: list[tuple[int, Entry]] = []
        self._waiting: deque[Clip] = deque()
        self._playing: list[_Playing] = []
        self._free_at = 0  # when the next waiting line may start
        self._sounding = False  # for other threads, which could catch a sound between two lists

    @property
    def silent(self) -> bool:
        return not self._inbox and not self._sounding

    def wait_for_silence(self, at_most: float) -> None:
        give_up = time.monotonic() + at_most
        while not self.silent and time.monotonic() < give_up:
            time.sleep(0.05)

    def submit(self, cut: Cut, entries: Sequence[Entry]) -> None:
        """May be called from any thread."""
        self._inbox.append((cut, entries))

    def render(self, frames: int) -> bytes:
        while self._inbox:
            self._sounding = True
            self._accept(*self._inbox.popleft())
        end, blocks = self.position + frames, []
        while self.position < end:
            self._start_what_is_due()
            changes = [end, self._free_at, *(sound.end for sound in self._playing)]
            changes += [start for start, _ in self._scheduled[:1]]
            stop = min(change for change in changes if change > self.position)
            blocks.append(self._mix(stop))
            self.position = stop
            self._playing = [sound for sound in self._playing if sound.end > stop]
        self._sounding = bool(self._waiting or self._playing)
        return b"".join(blocks)

    def _accept(self, cut: Cut, entries: Sequence[Entry]) -> None:
        if cut >= Cut.SCHEDULED:
            self._start_what_is_due()  # an earlier batch of this same period keeps its place
            self._scheduled.clear()
        if cut == Cut.EVERYTHING:
            self._waiting.clear()
            self._playing.clear()
            self._free_at = 0
        self._scheduled += [(self.position + entry.delay, entry) for entry in entries]
        self._scheduled.sort(key=lambda scheduled: scheduled[0])

    def _start_what_is_due(self) -> None:
        while self._scheduled and self._scheduled[0][0] <= self.position:
            _, entry = self._scheduled.pop(0)
            if entry.on_beat:
                self._on_the_beat(entry)
            elif not entry.speech:
                self._play(entry.clip, speech=False)
            elif entry.clip not in self._waiting and len(self._waiting) < MOST_WAITING:
                self._waiting.append(entry.clip)
        while self._waiting and self._free_at <= self.position:
            if self._waiting[0].samples is None:
                return
            self._play(self._waiting.popleft(), speech=True)

    def _on_the_beat(self, entry: Entry) -> None:
        self._waiting.clear()
        self._playing = [sound for sound in self._playing if not sound.speech]
        self._free_at = 0
        if entry.clip.samples:
            self._play(entry.clip, speech=True)
        elif entry.stand_in:
            self._play(entry.stand_in, speech=True)
        else:
            self._waiting.append(entry.clip)

    def _play(self, clip: Clip, speech: bool) -> None:
        if clip.samples:
            self._playing.append(sound := _Playing(clip.samples, self.position, speech))
            self._free_at = max(self._free_at, sound.end + (PAUSE if speech else 0))

    def _mix(self, stop: int) -> bytes:
        if not self._playing:
            return bytes(2 * (stop - self.position))
        gain = (self.volume / 100) ** 2  # squared, so that equal steps sound about equal
        parts = [s.samples[self.position - s.start : stop - s.start] for s in self._playing]
        if len(parts) == 1:
            return array("h", [int(sample * gain) for sample in parts[0]]).tobytes()
        mixed = [int(total * gain) for total in map(sum, zip(*parts, strict=True))]
        return array("h", map(min, map(max, mixed, repeat(-32_768)), repeat(32_767))).tobytes()
