"""The box's small screen, drawn large on a television through Linux's framebuffer.

It needs only Python's own library, since it also shows the installation. luma's device for this
converts each pixel in Python, and ignores the padding of a line.
"""

import array
import contextlib
import fcntl
import os
from pathlib import Path
from typing import NamedTuple

DEVICE = Path("/dev/fb0")
LINE_LENGTH = Path("/sys/class/graphics/fb0/stride")
WIDTH, HEIGHT = 128, 64
_ROW = WIDTH // 8  # bytes
_SAFE_SHARE = 0.9  # a television may cut its edges off
# Of <linux/fb.h>: two requests, the 32-bit fields of fb_var_screeninfo, and a flag.
_GET_MODE, _SET_MODE = 0x4600, 0x4601
_FIELDS, _DEPTH_FIELD, _ACTIVATE_FIELD = 40, 6, 21
_EVEN_IF_UNCHANGED = 128


class _Canvas(NamedTuple):
    node: int  # a new one when another driver takes the display over, and wipes it
    width: int
    height: int
    pixel_size: int
    line_length: int


class Framebuffer:
    def __init__(self) -> None:
        self._canvas: _Canvas | None = None
        self._rows: list[bytes] = []

    def show(self, picture: bytes) -> None:
        """One bit a pixel, row by row. It writes only what has changed, if there is a display."""
        rows = [picture[at : at + _ROW] for at in range(0, _ROW * HEIGHT, _ROW)]
        shown, self._rows = self._rows, []
        with contextlib.suppress(OSError), DEVICE.open("r+b", buffering=0) as device:
            mode = array.array("I", bytes(4 * _FIELDS))
            fcntl.ioctl(device, _GET_MODE, mode)
            sizes = (mode[0], mode[1], mode[_DEPTH_FIELD] // 8, int(LINE_LENGTH.read_text()))
            canvas = _Canvas(os.fstat(device.fileno()).st_ino, *sizes)
            if canvas != self._canvas or not shown:
                # With no console on it, nothing else would turn the display on.
                mode[_ACTIVATE_FIELD] = _EVEN_IF_UNCHANGED
                fcntl.ioctl(device, _SET_MODE, mode)
                device.write(bytes(canvas.line_length * canvas.height))
                self._canvas, shown = canvas, [bytes(_ROW)] * HEIGHT
            for number, row in enumerate(rows):
                if row != shown[number]:
                    os.pwrite(device.fileno(), *_enlarged(row, number, canvas))
            self._rows = rows

    @property
    def mode(self) -> str | None:
        """Such as 1280x720, once it has shown something."""
        return self._canvas and f"{self._canvas.width}x{self._canvas.height}"

    def forget(self) -> None:
        """For when another program has had the display."""
        self._rows = []


def _enlarged(row: bytes, number: int, canvas: _Canvas) -> tuple[bytes, int]:
    """Its lines, and where they start. Black and white are the same bytes in any pixel format."""
    scale = int(_SAFE_SHARE * min(canvas.width / WIDTH, canvas.height / HEIGHT))
    left, top = (canvas.width - WIDTH * scale) // 2, (canvas.height - HEIGHT * scale) // 2
    dots = {"0": b"\x00" * scale * canvas.pixel_size, "1": b"\xff" * scale * canvas.pixel_size}
    line = bytes(left * canvas.pixel_size) + b"".join(
        dots[bit] for bit in f"{int.from_bytes(row):0{WIDTH}b}"
    )
    start = (top + number * scale) * canvas.line_length
    return line.ljust(canvas.line_length, b"\0") * scale, start
