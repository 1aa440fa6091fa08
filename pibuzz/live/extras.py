"""Keeps apt away from a game, and shows between games what the box still lacks."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pibuzz.core.faults import Fault
from pibuzz.core.kit.screen import Display
from pibuzz.devices import displays
from pibuzz.flow.box import Box, Step
from pibuzz.live.latest_job import LatestJobWorker
from pibuzz.live.loop import Loop
from pibuzz.live.systemd import runtime_folder
from pibuzz.privileged.diagnosis import Cause
from pibuzz.privileged.lacking import ADVICE, PARTS, Lacking, lacking

LOOK_EVERY = 5.0  # seconds
KEY = "lacking"
PLAYING = "playing"  # in the runtime folder: systemd/extras.sh waits while it exists
# A box may be meant to stay like this, so these never take the whole screen.
_NOTHING_TO_MEND = (Cause.NO_WIFI, Cause.OWN_WIFI, Cause.OFFLINE, Cause.FAILED)


class _Moment(NamedTuple):
    playing: bool
    resting: bool  # waiting for a game to be chosen: not in the menu, nor at the podium
    has_played: bool


class Extras:
    def __init__(self, loop: Loop, runtime: Path) -> None:
        self._loop, self._flag = loop, runtime / PLAYING
        self._moment: _Moment | None = None
        self._notice: Fault | None = None
        self._worker = LatestJobWorker("extras", self._look, LOOK_EVERY)

    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        state = box.state
        is_idle = state.stage in ("choose", "resume")
        playing = not is_idle and (not state.in_play or bool(state.unfinished or state.programme))
        has_played = playing or bool(self._moment and self._moment.has_played)
        moment = _Moment(playing, state.phase in ("choose", "resume"), has_played)
        if moment != self._moment:
            self._moment = moment
            self._worker.submit(moment)

    def close(self) -> None:
        self._worker.close()

    def _look(self, moment: _Moment, _: bool) -> None:
        missing = _missed(lacking()) if moment.resting else None
        if (notice := _notice(missing, moment.has_played) if missing else None) != self._notice:
            self._notice = notice
            for fault in (None, notice):  # one that is raised already would keep its words
                self._loop.report(KEY, fault)
        if moment.playing:
            self._flag.touch()
        else:
            self._flag.unlink(missing_ok=True)


def voice_is_awaited() -> bool:
    """Whether apt has yet to bring espeak. A silent name is then no fault to show in a game."""
    return runtime_folder() is not None and not shutil.which("espeak-ng")


def _missed(missing: Lacking | None) -> Lacking | None:
    """Nobody misses the browser on a box that has no television."""
    only_the_browser = missing and missing.parts == (PARTS["browser"],)
    return None if only_the_browser and not displays.connected() else missing


def _notice(missing: Lacking, has_played: bool) -> Fault:
    label = missing.parts[0].label
    if missing.cause and missing.cause not in _NOTHING_TO_MEND and not has_played:
        return Fault(label, ADVICE[missing.cause].short, in_full=True, spoken=False)
    return Fault(label, missing.what, spoken=False)
