"""Keeps a second box off the saves, where each would end the other's game."""

import os
import sqlite3
from pathlib import Path


class Lock:
    """SQLite's own lock on an empty file: it works on every system, and dies with the process."""

    def __init__(self, store: Path) -> None:
        self._path = store.with_suffix(".lock")
        self._held: sqlite3.Connection | None = None

    def take(self) -> bool:
        """False if another box holds it. If the disk allows no lock, the next call tries again."""
        try:
            if not self._path.exists():  # deleted in play: a second box would lock a new file
                self.close()
            self._held = self._held or self._acquire()
        except (sqlite3.Error, OSError) as error:
            return getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY
        return True

    def close(self) -> None:
        if self._held:
            self._held.close()
            self._held = None

    def _acquire(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._begin()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # SQLite will not keep a lock on a file that holds junk
            os.truncate(self._path, 0)
            return self._begin()

    def _begin(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            db.close()
            raise
        return db
