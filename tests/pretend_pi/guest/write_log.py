"""Reads what the kernel's dm-log-writes recorded, and works out what a power cut leaves of it.

The log holds only what reached the disk, so nothing that was still in the page cache is in it. It
lists an ordinary write just before the flush that made it safe, however much earlier it was sent.
"""

import struct
from dataclasses import dataclass

SECTOR = 512
PAGE = 4096  # a write that is cut short is torn at these boundaries
_MAGIC = 0x6A736677736872
_FLUSH, _FORCED, _DISCARD, _MARK = 1, 2, 4, 8
_HEADER, _ENTRY = struct.Struct("<QQQI"), struct.Struct("<QQQQ")


@dataclass(frozen=True)
class Entry:
    offset: int
    data: bytes
    flushes: bool  # every earlier write has left the disk's cache
    forced: bool  # this write went past the disk's cache
    is_mark: bool  # not a write: the test put it there to note a moment


def read(path):
    entries = []
    with path.open("rb") as log:
        magic, _, count, sector_size = _HEADER.unpack_from(log.read(SECTOR))
        assert (magic, sector_size) == (_MAGIC, SECTOR), "this is not a log of writes"
        for _ in range(count):
            sector, sectors, flags, _ = _ENTRY.unpack_from(log.read(SECTOR))
            assert not flags & _DISCARD, "discarded blocks are not modelled"
            kinds = (bool(flags & kind) for kind in (_FLUSH, _FORCED, _MARK))
            entries.append(Entry(sector * SECTOR, log.read(sectors * SECTOR), *kinds))
    return entries


def after_a_cut(disk, entries, chance):
    """What `disk` holds if the power goes just after `entries`.

    Flushed and forced writes are safe. The rest were in the disk's own cache, which stores pages in
    any order, so each of their pages survives or not by chance.
    """
    disk = bytearray(disk)
    last_flush = max((at for at, entry in enumerate(entries) if entry.flushes), default=0)
    share_stored = chance.choice((0, 0.5, 0.9, 1))
    for at, entry in enumerate(entries):
        for start in range(0, len(entry.data), PAGE):
            if at < last_flush or entry.forced or chance.random() < share_stored:
                page = entry.data[start : start + PAGE]
                disk[entry.offset + start : entry.offset + start + len(page)] = page
    return disk
