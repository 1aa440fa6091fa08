"""Puts a sound store in the place of a bad one, which is kept under another name."""

import sqlite3
from itertools import count
from pathlib import Path

from pibuzz.files.text import write_whole

# The log is moved first: left behind, it would be replayed into the new store.
_PARTS = ("-wal", "-shm", "-journal", "")


def prepare(path: Path, sound: sqlite3.Connection) -> None:
    """Writes the new store whole before the old one is touched, in case the power goes."""
    write_whole(_waiting(path), sound.serialize())


def is_prepared(path: Path) -> bool:
    return _waiting(path).exists()


def complete(path: Path, why: str) -> Path:
    """Returns the name under which whatever was left of the old store is kept."""
    names = (path.with_name(f"{path.stem}.{why}-{n}{path.suffix}") for n in count(1))
    aside = next(name for name in names if not any(Path(f"{name}{p}").exists() for p in _PARTS))
    for suffix in _PARTS:
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    _waiting(path).rename(path)
    return aside


def _waiting(path: Path) -> Path:
    return path.with_name(f"{path.stem}.repaired{path.suffix}")
