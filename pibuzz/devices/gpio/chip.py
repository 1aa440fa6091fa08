"""The kernel's GPIO character device, as <linux/gpio.h> defines its version 2 (Linux 5.10).

No library will do: lgpio reads the edges on a thread of its own, and gpiod 2 is not to be had for
a 32-bit Pi. The structures are the same on 32 and 64 bits.
"""

import fcntl
import os
import struct
from pathlib import Path
from typing import NamedTuple

CHIP_INFO, GET_LINE, GET_VALUES, SET_VALUES = 0x8044B401, 0xC250B407, 0xC010B40E, 0xC010B40F
INPUT, OUTPUT, BOTH_EDGES, PULL_UP = 1 << 2, 1 << 3, 3 << 4, 1 << 8
RISING = 1
QUEUE_LENGTH = 1_024  # the most that the kernel gives; when it is full, the oldest edge goes
INFO = struct.Struct("=32x32sI")  # the label, and the number of lines
# The line, its user's name, its flags, the number of lines, the queue's length, the descriptor.
REQUEST = struct.Struct("=I252x32sQ264xII20xi")
VALUES = struct.Struct("=QQ")  # the levels, and a mask
EVENT = struct.Struct("=QI8xI24x")  # nanoseconds, the kind of edge, and its number on this line


class Event(NamedTuple):
    time: float  # seconds on the monotonic clock
    level: int
    number: int  # from 1; a gap means that the queue overflowed


def label(chip: Path) -> str:
    name: bytes = INFO.unpack(_ask(chip, CHIP_INFO, bytes(INFO.size)))[0]
    return name.rstrip(b"\0").decode(errors="replace")


class Line:
    """Each line is requested alone, so that one that is refused or noisy costs no other."""

    def __init__(self, chip: Path, number: int, flags: int) -> None:
        """An output starts low."""
        request = REQUEST.pack(number, b"pibuzz", flags, 1, QUEUE_LENGTH, -1)
        self._descriptor: int = REQUEST.unpack(_ask(chip, GET_LINE, request))[-1]
        os.set_blocking(self._descriptor, False)

    def fileno(self) -> int:
        return self._descriptor

    def level(self) -> int:
        values = bytearray(VALUES.pack(0, 1))
        fcntl.ioctl(self._descriptor, GET_VALUES, values)
        return int(VALUES.unpack(values)[0] & 1)

    def set_level(self, level: bool) -> None:
        fcntl.ioctl(self._descriptor, SET_VALUES, bytearray(VALUES.pack(level, 1)))

    def events(self) -> list[Event]:
        """All that are queued."""
        try:
            data = os.read(self._descriptor, EVENT.size * QUEUE_LENGTH)
        except BlockingIOError:
            return []
        return [Event(at / 1e9, int(kind == RISING), n) for at, kind, n in EVENT.iter_unpack(data)]

    def close(self) -> None:
        os.close(self._descriptor)


def _ask(chip: Path, command: int, question: bytes) -> bytearray:
    descriptor, answer = os.open(chip, os.O_RDWR), bytearray(question)
    try:
        fcntl.ioctl(descriptor, command, answer)
    finally:
        os.close(descriptor)
    return answer
