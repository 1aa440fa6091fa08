"""Hands each change to the store, on a thread of its own, so that no slap waits for the disk."""

import threading
from collections.abc import Sequence

from pibuzz.core.box import Box, Step
from pibuzz.core.display import Display
from pibuzz.core.flow.saved import worth_saving
from pibuzz.core.flow.state import BoxState
from pibuzz.live.latest_job import LatestJobWorker
from pibuzz.store.store import Store

SAVE_RETRY = 5.0


class Saver:
    def __init__(self, store: Store, state: BoxState) -> None:
        self._store = store
        self._unsaved: dict[str | None, BoxState] = {}  # the last state of each match, oldest first
        self._lock = threading.Lock()
        self._worker = LatestJobWorker("store", self._write, SAVE_RETRY)
        self._submit(state)  # finds out at once whether the disk can be written

    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        for step in steps:
            if worth_saving(step.before, step.state):
                self._submit(step.state)

    def close(self, last: BoxState) -> None:
        self._submit(last)
        if self._worker.close(time_out=10):
            self._store.close()

    def _submit(self, state: BoxState) -> None:
        key = state.match.id if state.match else None
        with self._lock:
            self._unsaved.pop(key, None)
            self._unsaved[key] = state
        self._worker.submit(state)

    def _write(self, *_: object) -> None:
        with self._lock:
            batch = dict(self._unsaved)
        if batch and self._store.save([*batch.values()]):
            with self._lock:
                self._unsaved = {k: t for k, t in self._unsaved.items() if t is not batch.get(k)}
