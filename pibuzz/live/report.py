"""Runs the doctor beside the game, and has a root service put its report on the card."""

import logging
import re
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Thread

from pibuzz import __version__
from pibuzz.core.faults import Fault
from pibuzz.core.kit.screen import Display
from pibuzz.files.folders import Folders
from pibuzz.files.text import reason
from pibuzz.flow.appliance import ReportStatus, Trouble
from pibuzz.flow.box import Box, Step
from pibuzz.flow.events import ReportAvailable, ReportEnded
from pibuzz.flow.menu import wifi_view
from pibuzz.live.loop import Loop
from pibuzz.privileged import LARGEST_REPORT, REPORT_WRITTEN

log = logging.getLogger(__name__)

# `nice` adds to the daemon's own niceness, which is negative, so 39 is sure to reach the lowest.
DOCTOR = ("nice", "-n", "39", sys.executable, "-m", "pibuzz", "doctor")
DOCTOR_WITHIN, WRITTEN_WITHIN = 180.0, 60.0
_DEVICES = ("screen", "speaker")  # by the keys of their faults
_MOST_WARNINGS = 30


class _RecentWarnings(logging.Handler):
    """They hold the causes, and the box's owner may have no shell to read its log."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.lines: deque[str] = deque(maxlen=_MOST_WARNINGS)
        self.setFormatter(logging.Formatter("      %(asctime)s %(message).300s", "%H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


class Reporter:
    def __init__(self, loop: Loop, service: Path, folders: Folders) -> None:
        self._loop, self._service, self._folders = loop, service, folders
        self._wifi_trouble: Trouble | None = None  # kept after it is read, until the Wi-Fi opens
        self._warnings = _RecentWarnings()
        logging.getLogger("pibuzz").addHandler(self._warnings)
        loop.tell(ReportAvailable())

    def update(self, box: Box, display: Display, steps: Sequence[Step]) -> None:
        for step in steps:
            was, now = step.before.hardware, step.state.hardware
            self._wifi_trouble = None if now.network else now.wifi_trouble or self._wifi_trouble
            if now.report is ReportStatus.WRITING and was.report is not now.report:
                faults = dict(box.faults)
                if self._wifi_trouble:
                    faults["wifi"] = wifi_view.fault(self._wifi_trouble)
                Thread(target=self._run, args=[faults], name="report", daemon=True).start()

    def close(self) -> None:
        logging.getLogger("pibuzz").removeHandler(self._warnings)

    def _run(self, faults: Mapping[str, Fault]) -> None:
        # The box's own faults come first, so that they are never what is cut off.
        lines = [f"FAIL  the box says: {it.label}. {it.explanation}" for it in faults.values()]
        lines = lines or ["OK    the box says: nothing is wrong"]
        if warnings := self._warnings.lines.copy():
            lines += ["      Its last warnings:", *warnings]
        working = [device for device in _DEVICES if device not in faults]
        findings = "\n".join([*lines, self._examine(["pins", *working])])
        to_mend = re.search("(?m)^(FAIL|WARN)", findings)
        outcome = ReportStatus.PROBLEMS if to_mend else ReportStatus.HEALTHY
        heading = f"pibuzz {__version__}, {time.strftime('%Y-%m-%d %H:%M')} by the box's clock"
        try:
            self._send(f"{heading}\n\n{findings}")
        except OSError as error:
            log.warning("The report could not be written: %s", reason(error))
            outcome = ReportStatus.FAILED
        self._loop.tell(ReportEnded(outcome))

    def _examine(self, in_use: Sequence[str]) -> str:
        folders = self._folders
        places = {"config": folders.config, "data-dir": folders.data}
        places |= {"cache-dir": folders.cache, "boot-dir": folders.boot}
        command = [*DOCTOR, *(f"--{name}={path}" for name, path in places.items() if path)]
        command += [f"--in-use={device}" for device in in_use]
        try:
            done = subprocess.run(command, capture_output=True, timeout=DOCTOR_WITHIN, check=False)
        except subprocess.TimeoutExpired as late:
            return f"{_text(late.stdout)}FAIL  doctor: it did not end in {DOCTOR_WITHIN:g} s\n"
        except OSError as error:
            return f"FAIL  doctor: it could not start: {reason(error)}\n"
        found = _text(done.stdout)
        if done.returncode and not re.search("(?m)^FAIL", found):
            found += f"FAIL  doctor: it ended with status {done.returncode}\n{_text(done.stderr)}"
        return found

    def _send(self, report: str) -> None:
        with socket.socket(socket.AF_UNIX) as service:
            service.settimeout(WRITTEN_WITHIN)
            service.connect(str(self._service))
            service.sendall(report.encode(errors="replace")[:LARGEST_REPORT])
            service.shutdown(socket.SHUT_WR)
            if service.recv(len(REPORT_WRITTEN)) != REPORT_WRITTEN:
                raise ConnectionError("see `journalctl --unit 'pibuzz-report@*'`")


def _text(output: bytes | None) -> str:
    return (output or b"").decode(errors="replace")
