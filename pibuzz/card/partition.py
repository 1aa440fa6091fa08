"""Finds and recognises the boot partition of Raspberry Pi OS."""

import contextlib
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from pibuzz.core.text import Refused
from pibuzz.files.mounts import mounts
from pibuzz.files.text import in_file, naming, refuse_if_too_large

VOLUMES = Path("/Volumes")
_ITS_FILES = ("cmdline.txt", "config.txt", "issue.txt")
_LARGEST_FILE = 100_000


def find_partitions() -> list[Path]:
    return [folder for folder in _mounted_folders() if _is_raspberry_pi_os(folder)]


def recognise(folder: Path) -> None:
    if not folder.is_dir():
        raise in_file(folder, Refused("there is no such folder"))
    if not _is_raspberry_pi_os(folder):
        cause = Refused("this is not the boot partition of Raspberry Pi OS, which is named bootfs")
        raise in_file(folder, cause)
    # Older releases have none, and mount this partition elsewhere. Their dates overlap Bookworm's.
    if not any(folder.glob("initramfs*")):
        cause = Refused("this Raspberry Pi OS is too old: write Bookworm or later with Imager")
        raise in_file(folder, cause)


def is_32_bit(card: Path) -> bool:
    """Both have the 64-bit kernel8.img, but only that system has a kernel for the older Pis."""
    return any((card / name).is_file() for name in ("kernel.img", "kernel7.img", "kernel7l.img"))


def read(path: Path) -> bytes:
    """One of the partition's small files, as it is. A missing one is empty."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except FileNotFoundError:
        return b""
    with naming(path):
        refuse_if_too_large(data, _LARGEST_FILE)
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise Refused("the Pi cannot read UTF-16: save the file as UTF-8")
    return data


def _is_raspberry_pi_os(folder: Path) -> bool:
    with contextlib.suppress(OSError, Refused):
        if all((folder / name).is_file() for name in _ITS_FILES):
            return read(folder / "issue.txt").startswith(b"Raspberry Pi reference")
    return False


def _mounted_folders() -> Iterator[Path]:
    if sys.platform == "win32":
        yield from (Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:])
    elif sys.platform == "darwin":
        yield from sorted(VOLUMES.iterdir())
    else:
        fat = (place for place, mount in mounts().items() if mount.kind == "vfat")
        # On a Pi, the card that it runs from is never taken unless it is named.
        yield from (place for place in fat if not place.is_relative_to("/boot"))
