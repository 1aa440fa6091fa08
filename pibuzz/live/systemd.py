"""Tells systemd that the box is ready, alive or stopping. Does nothing outside a service."""

import contextlib
import os
import socket
import time

POWER_OFF_STATUS = 64  # the unit powers the Pi off when the daemon ends with this
_HEARTBEAT = 1.0


class Notifier:
    def __init__(self) -> None:
        address = os.environ.pop("NOTIFY_SOCKET", "")  # not for child processes
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._beat_at = 0.0

    @property
    def supervised(self) -> bool:
        return bool(self._address)

    def heartbeat(self) -> None:
        if (now := time.monotonic()) - self._beat_at >= _HEARTBEAT:
            self._beat_at = now
            self.send("WATCHDOG=1")

    def send(self, state: str) -> None:
        if self._address:
            with (
                contextlib.suppress(OSError),
                socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as s,
            ):
                s.setblocking(False)
                s.sendto(state.encode(), self._address)
