"""The file on the card that tells how the installation is going.

It needs only Python's own library, since the card's set-up uses it before pibuzz is installed.
"""

import time
from collections.abc import Sequence
from pathlib import Path

PROGRESS_FILE = "pibuzz-progress.txt"
_MOST_LINES, _LONGEST_LOG_LINE = 300, 300


def lines_of(path: Path) -> list[str]:
    try:
        return path.read_text("utf-8", "replace").splitlines()
    except OSError:
        return []


def with_entry(lines: Sequence[str], text: str, log: Sequence[str]) -> bytes:
    """The file's new content. An entry has its time, and its lines of `log` indented under it."""
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {text}"
    lines = [*lines, entry, *(f"    {line[:_LONGEST_LOG_LINE]}" for line in log)]
    return "".join(f"{line}\r\n" for line in lines[-_MOST_LINES:]).encode()
