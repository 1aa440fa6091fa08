"""Lists the devices that could be a box's buttons. It reads only sysfs, and opens none of them."""

import struct
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pibuzz.core.input.usb import Device

NODES, SYSFS = Path("/dev/input"), Path("/sys/class/input")
_BUSES = ("0003", "0005")  # USB and Bluetooth: not the power button, or a TV's remote over HDMI
# Codes of <linux/input-event-codes.h>. A mouse, and a speaker's volume keys, have none of these.
_TYPING_KEYS = {*range(1, 112), *range(183, 195)}
_GAME_BUTTONS = {
    *range(0x100, 0x110),
    *range(0x120, 0x140),
    *range(0x220, 0x224),
    *range(0x2C0, 0x2E8),
}
_FIRST_BUZZ_BUTTON, _BUTTONS_ON_A_HANDSET = 0x2C0, 5
_RED_BUZZ_BUTTONS = range(_FIRST_BUZZ_BUTTON, 0x2D4, _BUTTONS_ON_A_HANDSET)
_BUZZ_SETS = ("054c:0002", "054c:1000")  # wired, and wireless


class Pad(NamedTuple):
    """An encoder, a Buzz! set, a gamepad or a keypad, for as long as it stays plugged in."""

    device: Device
    node: Path
    folder: Path  # in sysfs; a new one each time that it is plugged in
    is_keyboard: bool
    lamps: tuple[Path, ...]  # of a Buzz! set's handsets

    def lamp_beside(self, code: int) -> Path | None:
        handset = (code - _FIRST_BUZZ_BUTTON) // _BUTTONS_ON_A_HANDSET
        return self.lamps[handset] if 0 <= handset < len(self.lamps) else None

    def colours_beside(self, code: int) -> range:
        """A handset's other keys, from the top: blue, orange, green, yellow. Empty but for the red
        key of a Buzz! set, which a gamepad with many buttons could be taken for by its code."""
        is_red = code in _RED_BUZZ_BUTTONS and self.device.model in _BUZZ_SETS
        return range(code + _BUTTONS_ON_A_HANDSET - 1, code, -1) if is_red else range(0)

    @property
    def polled_every(self) -> str:
        """As in "8ms", if it is on USB."""
        for endpoint in sorted(self.folder.glob("device/../ep_8*")):
            with suppress(OSError):
                return _read(endpoint / "interval")
        return ""


def last_change() -> int:
    """Differs whenever any input device has come or gone."""
    try:
        return NODES.stat().st_mtime_ns
    except OSError:
        return 0


def find_pads() -> list[Pad]:
    pads, seen = [], Counter[Device]()
    folders = {event.name: (event / "device").resolve() for event in SYSFS.glob("event*")}
    # In the order of their making, which is the same each time for the parts of one device.
    for name, folder in sorted(folders.items(), key=lambda each: (len(each[1].name), each[1].name)):
        with suppress(OSError, ValueError):  # it is being unplugged
            codes = _parse_bitmap(_read(folder / "capabilities/key"))
            if _read(folder / "id/bustype") in _BUSES and codes & (_TYPING_KEYS | _GAME_BUTTONS):
                first = _first_part(folder)
                device = first._replace(part=seen[first])
                seen[first] += 1
                lamps = tuple(sorted(folder.glob("device/leds/*::buzz*/brightness")))
                pads.append(Pad(device, NODES / name, folder, bool(codes & _TYPING_KEYS), lamps))
    return pads


def key_codes(bitmap: int) -> set[int]:
    return {code for code in range(bitmap.bit_length()) if bitmap >> code & 1}


def _first_part(folder: Path) -> Device:
    model = f"{_read(folder / 'id/vendor')}:{_read(folder / 'id/product')}"
    return Device(model, _read(folder / "name"), _read(folder / "uniq"), 0, _read(folder / "phys"))


def _read(path: Path) -> str:
    """A maker's text may hold anything, and it ends up in the log."""
    text = path.read_text("utf-8", "replace")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _parse_bitmap(bitmap: str) -> set[int]:
    """sysfs gives the words of a bitmap last first, each as wide as the reader's own `long`."""
    width = 8 * struct.calcsize("L")
    words = enumerate(reversed(bitmap.split()))
    return key_codes(sum(int(word, 16) << (width * at) for at, word in words))
