"""The voice pack: for each language, files of Ogg Vorbis clips and an index of their parts.

An Ogg header is as large as a spoken word, so the clips of a file share one, at its start.
"""

import logging
import os
import sys
import zlib
from array import array
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pibuzz.audio.clip import RATE
from pibuzz.content import FOLDER

PACKS = FOLDER / "voice"
INDEX = "index.tsv"

log = logging.getLogger(__name__)


class Place(NamedTuple):
    clip: str  # its name, by which `make voice` knows that it is recorded
    checksum: int  # the decoder is written in C, and is never shown a damaged clip
    header_size: int
    offset: int
    size: int
    start: int = 0  # in samples, if the clip holds other parts too
    end: int | None = None


class Recorded(NamedTuple):
    file: str
    cells: str  # the rest of its row, which is smaller and quicker to load as text

    @property
    def place(self) -> Place:
        clip, *numbers = self.cells.split("\t")
        return Place(clip, *map(int, numbers))

    @property
    def whole_clip(self) -> "Recorded":
        """Without its start and its end."""
        return Recorded(self.file, "\t".join(self.cells.split("\t")[:5]))


class Pack:
    def __init__(self, folder: Path = PACKS) -> None:
        self._folder = folder
        self._indexes: dict[str, Mapping[str, Recorded]] = {}

    def has(self, language: str) -> bool:
        return os.path.isdir(self._folder / language)

    def index(self, language: str) -> Mapping[str, Recorded]:
        """By each part's key. Empty if the language has no pack."""
        if language not in self._indexes:
            try:
                self._indexes[language] = read_index(self._folder / language)
            except (OSError, ValueError) as error:
                if self.has(language):
                    log.warning("The voice pack cannot be read (%s). Install pibuzz again.", error)
                self._indexes[language] = {}
        return self._indexes[language]

    def samples(self, key: str, language: str) -> "array[int] | None":
        """None if its clip is lost or damaged."""
        recorded = self.index(language)[key]
        if ogg := read_clip(self._folder / language, recorded):
            place = recorded.place
            return _decoded(ogg)[place.start : place.end]
        log.warning('The recording of "%s" is lost or damaged. Install pibuzz again.', key)
        return None

    def damaged(self, language: str) -> int:
        """How many of its parts cannot be used. A clip that holds several is read once."""
        folder = self._folder / language
        clips = Counter(each.whole_clip for each in self.index(language).values())
        return sum(parts for clip, parts in clips.items() if not read_clip(folder, clip))


def read_index(folder: Path) -> dict[str, Recorded]:
    with (folder / INDEX).open(encoding="utf-8") as rows:
        cells = (row.rstrip().split("\t", 2) for row in rows)
        return {key: Recorded(sys.intern(file), rest) for key, file, rest in cells}


def read_clip(folder: Path, recorded: Recorded) -> bytes | None:
    """The header has another clip's serial number, which stb_vorbis does not look at."""
    try:
        place = recorded.place
        with (folder / recorded.file).open("rb", buffering=0) as file:
            header = file.read(place.header_size)
            file.seek(place.offset)
            ogg = header + file.read(place.size)
    except (OSError, ValueError, TypeError):
        return None
    return ogg if zlib.crc32(ogg) == place.checksum else None


def _decoded(ogg: bytes) -> "array[int]":
    # miniaudio's compiled half is enough, and its Python half would cost the daemon 3 MB.
    from _miniaudio import ffi, lib

    channels, rate, decoded = ffi.new("int *"), ffi.new("int *"), ffi.new("short **")
    count = lib.stb_vorbis_decode_memory(ogg, len(ogg), channels, rate, decoded)
    try:
        if count <= 0 or (channels[0], rate[0]) != (1, RATE):
            return array("h")
        return array("h", ffi.buffer(decoded[0], 2 * count)[:])
    finally:
        lib.free(decoded[0])
