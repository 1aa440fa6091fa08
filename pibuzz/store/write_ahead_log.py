"""Reads the log in which SQLite keeps the latest saves, for when SQLite itself will not.

SQLite ignores a log whose header is damaged, and deletes one whose database is empty. It says
nothing in either case, and the game would silently go back by many rulings. A log is a header,
followed by frames that each hold one page.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

PAGE_SIZE = 4096
_HEADER_SIZE, _FRAME_HEADER_SIZE = 32, 24
_FRAME_SIZE = _FRAME_HEADER_SIZE + PAGE_SIZE
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}
_MOST_PAGES = 2**16  # far more than any store has, so a higher page number is junk


class _Frame(NamedTuple):
    number: int
    commits: bool
    checksum: tuple[int, ...]
    summed: bytes  # the bytes that the checksum covers
    page: bytes


def beside(store: Path) -> Path:
    return Path(f"{store}-wal")


def has_frames(log: Path) -> bool:
    with suppress(FileNotFoundError):
        return log.stat().st_size >= _HEADER_SIZE + _FRAME_SIZE
    return False


def has_junk_header(log: Path) -> bool:
    if not has_frames(log):
        return False
    with suppress(FileNotFoundError), log.open("rb") as file:  # a box that stops deletes its log
        header = file.read(_HEADER_SIZE)
        if order := _BYTE_ORDERS.get(header[:4]):
            return _checksum(header[:24], (0, 0), order) != struct.unpack(">II", header[24:])
        # A power cut can leave a new log full of zeros. Nothing had been saved in that one.
        return any(header) or any(file.read())
    return False


def committed_pages(log: bytes) -> dict[int, bytes]:
    """The last version of each page, by its number from 1. The header is not needed."""
    committed: dict[int, bytes] = {}
    pending, previous = {}, None
    for frame in dropwhile(lambda frame: not 0 < frame.number < _MOST_PAGES, _frames(log)):
        # Each checksum continues the one before, so the first that does not is the log's end.
        if previous and _checksum(frame.summed, previous, "=") != frame.checksum:
            break
        pending[frame.number], previous = frame.page, frame.checksum
        if frame.commits:
            committed |= pending
            pending = {}
    return committed


def _frames(log: bytes) -> Iterator[_Frame]:
    for start in range(_HEADER_SIZE, len(log) - _FRAME_SIZE + 1, _FRAME_SIZE):
        number, size_after_commit, *checksum = struct.unpack_from(">II8xII", log, start)
        page = log[start + _FRAME_HEADER_SIZE : start + _FRAME_SIZE]
        summed = log[start : start + 8] + page
        yield _Frame(number, size_after_commit > 0, tuple(checksum), summed, page)


def _checksum(data: bytes, so_far: tuple[int, ...], byte_order: str) -> tuple[int, ...]:
    first, second = so_far
    for even, odd in struct.iter_unpack(f"{byte_order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
