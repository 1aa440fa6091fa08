"""Keeps the signs of an installed box ready, in its language and for its screen."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from pibuzz.core.kit.screen import Display, Screen
from pibuzz.core.settings import Settings
from pibuzz.core.text import Words
from pibuzz.files.text import write_if_changed
from pibuzz.flow.box import Box, Step
from pibuzz.live.latest_job import LatestJobWorker
from pibuzz.screen.signs import as_json


def screens(words: Words) -> dict[str, Screen]:
    """By the names that systemd/pibuzz-sign and the television's keeper ask for."""
    tr = words.tr
    return {
        "starting": Screen(title="pibuzz", picture="star", text=tr("Starting…")),
        "stalled": Screen(
            warning=tr("The game has stopped"),
            text=tr("If nobody is working on it, restart the box"),
        ),
        "stopping": Screen(title=tr("Switching off"), text=tr("Do not unplug yet")),
        "poweroff": Screen(title=tr("Goodbye!"), text=tr("Safe to unplug")),
    }


class Signs:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._words: Words | None = None
        self._writer = LatestJobWorker("signs", self._write)

    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        words = display.oled.words
        if self._words is None or words.language != self._words.language:
            self._words = words
            self._writer.submit((words, box.state.settings))

    def close(self) -> None:
        self._writer.close()

    def _write(self, job: tuple[Words, Settings], _: bool) -> None:
        words, settings = job
        drawn = as_json({name: ("", each) for name, each in screens(words).items()}, settings)
        with contextlib.suppress(OSError):  # the card may be full, or read-only
            write_if_changed(self._path, drawn)
