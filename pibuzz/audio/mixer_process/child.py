"""In the daemon: one mixer process, with a thread on each pipe so that no one else waits on it."""

import contextlib
import logging
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import IO

from pibuzz.audio.mixer_process import messages
from pibuzz.audio.mixer_process.outbox import Outbox

log = logging.getLogger(__name__)

OnChange = Callable[[str | None, str], None]  # the speaker's name, or None and why there is none


class Child:
    def __init__(self, command: Sequence[str], outbox: Outbox, on_change: OnChange) -> None:
        self.answers = 0
        self._outbox, self._on_change = outbox, on_change
        # In a group of its own, or Ctrl-C would reach it before it has had time to ignore it.
        self._process = process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._threads = [
            threading.Thread(target=work, args=(pipe,), name=name, daemon=True)
            for name, work, pipe in (
                ("to mixer", self._write, process.stdin),
                ("from mixer", self._read, process.stdout),
            )
        ]
        for thread in self._threads:
            thread.start()

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def end(self, patience: float) -> None:
        """Closes its input, and kills it if that has not ended it in time."""
        self._outbox.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in a driver
            self._process.wait(1)
        for thread in self._threads:
            thread.join(1)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while message := self._outbox.take():
                messages.send(pipe, message)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for message in messages.receive(pipe):
                match message:
                    case messages.STATUS, batches, still_due, silent:
                        self._outbox.note_status(batches, still_due, silent)
                        self.answers += 1
                    case messages.SPEAKER, name, trouble:
                        self._on_change(name, trouble)
                    case messages.LOG, level, line:
                        log.log(level, "%s", line)
