"""Tells systemd that the box is ready, alive or stopping. Does nothing outside a service."""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

POWER_OFF_STATUS = 64  # the unit powers the Pi off when the daemon ends with this
RESTART_STATUS = 75  # the unit starts the box again after this
_HEARTBEAT = 1.0


def runtime_folder() -> Path | None:
    """Where the unit, the television's service and extras.sh meet the game."""
    return Path(folder) if (folder := os.environ.get("RUNTIME_DIRECTORY")) else None


class Notifier:
    def __init__(self) -> None:
        address = os.environ.pop("NOTIFY_SOCKET", "")  # not for child processes
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self.supervised = bool(address)
        self._beat_at = 0.0

    def heartbeat(self) -> None:
        if (now := time.monotonic()) - self._beat_at >= _HEARTBEAT:
            self._beat_at = now
            self.send("WATCHDOG=1")

    def send(self, state: str) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.setblocking(False)
                systemd.sendto(state.encode(), self._address)
