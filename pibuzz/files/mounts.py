"""What Linux has mounted, and where."""

import re
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mounts")


class Mount(NamedTuple):
    kind: str = ""
    options: str = ""


def mounts() -> dict[Path, Mount]:
    """A later mount covers an earlier one in the same place."""
    try:
        rows = [line.split(" ") for line in MOUNTS.read_text(errors="surrogateescape").splitlines()]
    except OSError:
        return {}
    return {_unescaped(place): Mount(kind, options) for _, place, kind, options, *_ in rows}


def is_overlaid_in_memory(folder: Path) -> bool:
    """Whether it forgets at power-off, as under raspi-config's overlay file system.

    An overlay alone is harmless: a container's keeps its changes on a disk.
    """
    kind, options = _mount_of(folder.resolve())
    upper = re.search("(?:^|,)upperdir=([^,]+)", options)
    return kind == "overlay" and upper is not None and _mount_of(Path(upper[1])).kind == "tmpfs"


def _mount_of(path: Path) -> Mount:
    by_place = mounts()
    return next((by_place[place] for place in (path, *path.parents) if place in by_place), Mount())


def _unescaped(place: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), place))
