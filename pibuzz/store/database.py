"""Opens the store's file without harming it, and tells a damaged file from a failing disk."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pibuzz.store import schema, write_ahead_log


class Damaged(Exception):
    """The file is not as the box left it."""


class TooNew(Damaged):
    """Written by a later release."""


def is_damage(error: Exception) -> bool:
    """False for a disk that is full, read-only or busy, where the file itself is sound."""
    if isinstance(error, UnicodeDecodeError):  # SQLite's own message quotes a garbled table name
        return True
    if not isinstance(error, sqlite3.Error):
        return isinstance(error, Damaged)
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def connect(target: Path | str, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(target, isolation_level=None, check_same_thread=False, uri=uri)
    db.text_factory = _text_or_bytes
    return db


def in_memory() -> sqlite3.Connection:
    """An empty store."""
    db = connect(":memory:")
    db.execute(f"PRAGMA page_size = {write_ahead_log.PAGE_SIZE}")
    schema.migrate(db)
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """One consistent view, which never changes the file. None if nothing has been stored yet."""
    _check_log(path)
    if not _size(path):
        yield None
        return
    with ExitStack() as stack:

        def opened(target: str) -> sqlite3.Connection | None:
            db = stack.enter_context(closing(connect(target, uri=True)))
            db.execute("BEGIN")
            return db if _is_filled(db) else None

        try:
            view = opened(f"{path.absolute().as_uri()}?mode=ro")
        except sqlite3.Error as error:
            if is_damage(error):
                raise
            # SQLite needs a writable folder to read a file with a log, so read a copy instead.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
            for suffix in ("", "-wal", "-journal"):
                if (part := Path(f"{path}{suffix}")).exists():
                    shutil.copyfile(part, f"{copy}{suffix}")
            view = opened(copy.as_uri())
        yield view


class OpenFile:
    """The store, checked, migrated and open for writing. In memory if there is no path."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.is_new = not (path and _holds_a_sound_store(path))
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self.db = connect(path or ":memory:")
        try:
            self.db.execute(f"PRAGMA page_size = {write_ahead_log.PAGE_SIZE}")
            self.db.execute("PRAGMA journal_mode = WAL")
            self.db.execute("PRAGMA synchronous = FULL")
            schema.migrate(self.db)
            self._identity = self._identify()
        except BaseException:
            self.db.close()
            raise

    def check(self) -> None:
        """SQLite writes on without complaint to a file that has been deleted or emptied."""
        if self._identify() != self._identity:
            raise Damaged("it was deleted, emptied or replaced while in use")
        if self._path:
            _check_log(self._path)

    def close(self) -> None:
        self.db.close()

    def _identify(self) -> tuple[int, ...]:
        if self._path is None:
            return ()
        try:
            file, log = self._path.stat(), write_ahead_log.beside(self._path).stat()
        except FileNotFoundError:
            return ()
        return (file.st_ino, log.st_ino) if file.st_size else ()


def _holds_a_sound_store(path: Path) -> bool:
    with reading(path) as db:
        verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0] if db else "ok"
    if verdict != "ok":
        raise Damaged(" ".join(str(verdict).split()))
    return db is not None


def _size(path: Path) -> int:
    """0 for a missing file. One that merely cannot be reached raises, as it may hold a game."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _check_log(path: Path) -> None:
    log = write_ahead_log.beside(path)
    if write_ahead_log.has_frames(log) and not _size(path):
        raise Damaged("only its write-ahead log is left")
    if write_ahead_log.has_junk_header(log):
        raise Damaged("the header of its write-ahead log is damaged")


def _is_filled(db: sqlite3.Connection) -> bool:
    found = schema.format_of(db)
    if found > schema.FORMAT:
        raise TooNew(f"it has format {found}, and this release reads up to {schema.FORMAT}")
    if found < 0 or (found == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise Damaged("it is not a pibuzz store")
    return found > 0


def _text_or_bytes(stored: bytes) -> str | bytes:
    """Garbled text comes back as bytes, so that it spoils its own row and not the whole query."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
