"""Copies every row that can still be read from a damaged store into a sound one, in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from pibuzz.store import database, write_ahead_log
from pibuzz.store.write_ahead_log import PAGE_SIZE

# A damaged page is stepped over one row number at a time. After this many, the table has ended.
_MOST_MISSES = 5_000
_FILE_HEADER_SIZE = 100


def from_files(path: Path) -> sqlite3.Connection:
    """Reads the file and its log as plain bytes, so neither is changed."""
    with closing(database.in_memory()) as empty:
        blank = empty.serialize()
    image = bytearray(_contents(path) or blank)
    log = _contents(write_ahead_log.beside(path))
    for number, page in write_ahead_log.committed_pages(log).items():
        image += bytes(max(0, number * PAGE_SIZE - len(image)))
        image[(number - 1) * PAGE_SIZE : number * PAGE_SIZE] = page
    # Every store has the same header in all that matters, so it is taken from an empty one. If
    # that is not enough, so is the rest of the first page, which says where each table begins:
    # those of format 1 begin on the same pages in every store.
    for borrowed in (_FILE_HEADER_SIZE, PAGE_SIZE):
        image[:borrowed] = blank[:borrowed]
        image[28:32] = bytes(4)  # with no page count, SQLite goes by the size
        with closing(database.connect(":memory:")) as damaged:
            damaged.deserialize(image.ljust(len(blank), b"\0"))
            with suppress(sqlite3.DatabaseError, UnicodeError):
                damaged.execute("SELECT * FROM sqlite_master").fetchall()
                return from_connection(damaged)
    return database.in_memory()


def from_connection(damaged: sqlite3.Connection) -> sqlite3.Connection:
    """An open connection can still read a file that has been deleted."""
    sound = database.in_memory()
    for (table,) in sound.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        columns = [column[1] for column in sound.execute(f"PRAGMA table_info({table})")]
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
        for row in _readable_rows(damaged, table, columns):
            with suppress(sqlite3.IntegrityError):
                sound.execute(insert, row)
    return sound


def _readable_rows(
    db: sqlite3.Connection, table: str, columns: list[str]
) -> Iterator[list[object]]:
    query = f"SELECT rowid, {', '.join(columns)} FROM {table} WHERE rowid >= ? ORDER BY 1 LIMIT 1"
    start, misses = 1, 0
    while misses < _MOST_MISSES:
        try:
            found = db.execute(query, (start,)).fetchone()
        except (sqlite3.DatabaseError, UnicodeError, MemoryError):  # junk can claim any length
            start, misses = start + 1, misses + 1
            continue
        if found is None:
            return
        number, *row = found
        yield row
        # Junk can put a row out of order, which must not send the search back or keep it going.
        start, misses = (number + 1, 0) if start <= number < 2**62 else (start + 1, misses + 1)


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
