"""The store's file: its format, opening it without harming it, and setting a bad one aside."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from pibuzz.store.snapshots import Unreadable

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    started TEXT NOT NULL,  -- UTC, by the box's clock
    status TEXT NOT NULL,  -- playing, finished or unfinished
    summary TEXT NOT NULL,
    snapshot TEXT  -- while playing
);
CREATE INDEX IF NOT EXISTS playing ON games (number) WHERE status = 'playing';
CREATE TABLE IF NOT EXISTS undo (
    game TEXT NOT NULL,
    depth INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (game, depth)
);
CREATE TABLE IF NOT EXISTS themes (position INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    configured TEXT NOT NULL  -- what the config file said when it was changed on the box
);
CREATE TABLE IF NOT EXISTS seats (seat TEXT PRIMARY KEY, key TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_COMPANIONS = ("-wal", "-shm", "-journal")


class TooNew(Unreadable):
    """Written by a later release."""


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or busy, where the file itself is sound."""
    if not isinstance(error, sqlite3.Error):
        return isinstance(error, Unreadable | UnicodeError)
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """A view that never changes the file. None if nothing has been stored yet."""
    if not path.exists():
        yield None
        return
    with ExitStack() as stack:
        try:
            connection = stack.enter_context(_read_only(path))
            filled = _is_filled(connection)
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            # Reading a write-ahead log takes a writable folder.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
            for suffix in ("", "-wal", "-journal"):
                if (part := Path(f"{path}{suffix}")).exists():
                    shutil.copyfile(part, f"{copy}{suffix}")
            connection = stack.enter_context(closing(sqlite3.connect(copy)))
            filled = _is_filled(connection)
        yield connection if filled else None


def open_for_writing(path: Path | None) -> sqlite3.Connection:
    """In memory if there is no path."""
    if path:
        with reading(path) as existing:
            verdict = existing.execute("PRAGMA quick_check(1)").fetchone()[0] if existing else "ok"
        if verdict != "ok":
            raise Unreadable(" ".join(verdict.split()))
        path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        if not _is_filled(connection):
            connection.executescript(_SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def set_aside(path: Path, why: str) -> Path:
    names = (path.with_name(f"{path.stem}.{why}-{n}{path.suffix}") for n in count(1))
    aside = next(name for name in names if not name.exists())
    # The log goes first: left behind, it would be replayed into the new store.
    for suffix in (*_COMPANIONS, ""):
        if (part := Path(f"{path}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _is_filled(connection: sqlite3.Connection) -> bool:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise TooNew(f"it has format {version}, and this release reads format {FORMAT}")
    if version != FORMAT and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Unreadable("it is not a pibuzz store")
    return bool(version == FORMAT)
