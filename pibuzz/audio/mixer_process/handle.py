"""In the daemon: the mixer as the game sees it. It replaces a process that dies or hangs."""

import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from pibuzz.audio.clip import Clip
from pibuzz.audio.mixer_process import messages
from pibuzz.audio.mixer_process.child import Child, OnChange
from pibuzz.audio.mixer_process.outbox import Outbox
from pibuzz.audio.schedule import Entry
from pibuzz.core.cues import Cut

# By path and with -P, so that no file in the working directory can pass for a module.
WORKER = (sys.executable, "-P", str(Path(__file__).with_name("worker.py")))
STARTS_WITHIN = 30.0  # with room for a Zero that is still booting
HUNG_AFTER = 5.0
_ENDS_WITHIN = 1.5
_ASK_EVERY = 0.5
_ASK_EVERY_WHILE_WAITING = 0.05
_FIRST_REST, _LONGEST_REST = 0.25, 30.0  # before a restart; it doubles while they keep failing


class MixerProcess:
    """Until it is started, it is silent and has no process. Submitting never waits for it."""

    def __init__(self, device: str, on_change: OnChange) -> None:
        self.volume = 100  # goes with each batch
        self._command, self._on_change = (*WORKER, device), on_change
        # None from a process's end until the next has a speaker: sounds that waited would be late.
        self._outbox: Outbox | None = None
        self._soundless = False
        self._wake = threading.Event()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="mixer", daemon=True)

    def start(self) -> None:
        self._outbox = Outbox()
        self._thread.start()

    def submit(self, cut: Cut, entries: Sequence[Entry]) -> None:
        if outbox := self._outbox:
            outbox.put_batch(cut, self.volume, entries)
            if outbox.awaits_a_clip:
                self._wake.set()

    def prepare(self, clip: Clip) -> None:
        """Sends a clip ahead of need, without keeping it alive."""
        if outbox := self._outbox:
            outbox.put_clip(clip)

    def wait_for_silence(self, at_most: float) -> None:
        give_up = time.monotonic() + at_most
        while (outbox := self._outbox) and not outbox.silent and time.monotonic() < give_up:
            outbox.put((messages.ASK,))
            time.sleep(_ASK_EVERY_WHILE_WAITING)

    def close(self) -> None:
        self._closed.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()

    def _keep_running(self) -> None:
        outbox, rest = self._outbox or Outbox(), _FIRST_REST
        while True:
            began = time.monotonic()
            trouble = self._run_one(outbox)
            self._outbox = None
            if self._closed.is_set():
                return
            self._tell(None, trouble)
            if time.monotonic() - began > STARTS_WITHIN + _LONGEST_REST:
                rest = _FIRST_REST
            if self._closed.wait(rest):
                return
            outbox, rest = Outbox(), min(2 * rest, _LONGEST_REST)

    def _run_one(self, outbox: Outbox) -> str:
        """Returns why the process has ended."""

        def on_change(name: str | None, trouble: str) -> None:
            if name:
                self._outbox = outbox
            self._tell(name, trouble)

        try:
            child = Child(self._command, outbox, on_change)
        except OSError as error:
            return f"the mixer cannot be started ({error})"
        trouble = self._watch(child, outbox)
        child.end(_ENDS_WITHIN if self._closed.is_set() else 0)
        return trouble

    def _watch(self, child: Child, outbox: Outbox) -> str:
        awaited, unanswered_for = 0, 0.0
        while not self._closed.is_set() and not child.ended:
            if child.answers >= awaited:
                awaited, unanswered_for = child.answers + 1, 0.0
                outbox.put((messages.ASK,))
            elif unanswered_for > (HUNG_AFTER if child.answers else STARTS_WITHIN):
                return "the mixer does not answer"
            pause = _ASK_EVERY_WHILE_WAITING if outbox.awaits_a_clip else _ASK_EVERY
            began = time.monotonic()
            self._wake.wait(pause)
            self._wake.clear()
            # Time for which the daemon itself stood still is not held against the mixer.
            unanswered_for += min(pause, time.monotonic() - began)
        return "the mixer has stopped"

    def _tell(self, name: str | None, trouble: str) -> None:
        if name or not self._soundless:
            self._on_change(name, trouble)
        self._soundless = name is None
