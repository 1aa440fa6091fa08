"""Finds the pins that I2S or SPI has, from the device tree.

An older kernel lets a program take such a pin, and the amplifier or display on it then goes dead.
"""

from pathlib import Path

DEVICE_TREE = Path("/proc/device-tree")
_I2S, _SPI0 = range(18, 22), range(7, 12)
# By the label of each controller's node. A Pi 5 has two for I2S.
_CONTROLLERS = {
    "i2s": ("I2S", _I2S),
    "i2s_clk_producer": ("I2S", _I2S),
    "i2s_clk_consumer": ("I2S", _I2S),
    "spi0": ("SPI", _SPI0),
    "spi1": ("SPI", range(19, 22)),  # its chip selects vary, and the kernel refuses those itself
}


def claimed_pins() -> dict[int, str]:
    """Who has each pin."""
    claimed: dict[int, str] = {}
    for label, (owner, pins) in _CONTROLLERS.items():
        node = _property(DEVICE_TREE / "__symbols__" / label).lstrip("/")
        if node and _property(DEVICE_TREE / node / "status") in ("okay", "ok"):
            claimed |= dict.fromkeys(pins, owner)
    return claimed


def _property(path: Path) -> str:
    try:
        return path.read_bytes().rstrip(b"\0").decode(errors="replace")
    except OSError:
        return ""
