"""Finds the pins that I2S or SPI has, from the device tree.

An older kernel lets a program take such a pin, and the amplifier or display on it then goes dead.
"""

from pathlib import Path

DEVICE_TREE = Path("/proc/device-tree")
# By the label of each controller's node: its owner, the node that lists its pins, and its usual
# pins, for a Pi 5, which lists them otherwise. The kernel itself refuses SPI's chip selects.
_I2S = ("I2S", "i2s_pins", (18, 19, 20, 21))
_CONTROLLERS = {
    "i2s": _I2S,
    "i2s_clk_producer": _I2S,
    "i2s_clk_consumer": _I2S,
    "spi0": ("SPI", "spi0_pins", (9, 10, 11)),
    "spi1": ("SPI", "spi1_pins", (19, 20, 21)),
}


def claimed_pins(backend: str) -> dict[int, str]:
    """Who has each pin. Nobody has a mock one."""
    if backend == "mock":
        return {}
    claimed: dict[int, str] = {}
    for label, (owner, pins_label, usual) in _CONTROLLERS.items():
        if _property(label, "status") in (b"okay\0", b"ok\0"):
            cells = _property(pins_label, "brcm,pins")
            listed = [int.from_bytes(cells[at : at + 4]) for at in range(0, len(cells), 4)]
            claimed |= dict.fromkeys(listed or usual, owner)
    return claimed


def _property(label: str, name: str) -> bytes:
    try:
        node = (DEVICE_TREE / "__symbols__" / label).read_text().strip("/\0")
        return (DEVICE_TREE / node / name).read_bytes()
    except (OSError, ValueError):
        return b""
