"""The voice pack: for each language, a folder of Ogg Vorbis clips and an index of their parts."""

import logging
from array import array
from collections.abc import Mapping
from pathlib import Path

from pibuzz.audio.clip import RATE
from pibuzz.content import FOLDER

PACKS = FOLDER / "voice"
INDEX = "index.tsv"

log = logging.getLogger(__name__)


class Pack:
    def __init__(self, folder: Path = PACKS) -> None:
        self._folder = folder
        self._indexes: dict[str, Mapping[str, str]] = {}

    def index(self, language: str) -> Mapping[str, str]:
        """The file of each part, by its key. Empty if the language has no pack."""
        if language not in self._indexes:
            try:
                rows = (self._folder / language / INDEX).read_text("utf-8").splitlines()
            except (OSError, UnicodeError):
                rows = []
            self._indexes[language] = dict(row.partition("\t")[::2] for row in rows)
        return self._indexes[language]

    def samples(self, key: str, language: str) -> "array[int] | None":
        """None if its file is lost or damaged."""
        path = self._folder / language / self.index(language)[key]
        try:
            return _decoded(path.read_bytes())
        except (OSError, ImportError) as error:
            log.warning("The clip %s cannot be read (%s).", path, error)
            return None

    def lost(self, language: str) -> int:
        """How many of its files are missing."""
        folder = self._folder / language
        return sum(not (folder / name).is_file() for name in self.index(language).values())


def _decoded(ogg: bytes) -> "array[int]":
    # miniaudio's compiled half is enough, and its Python half would cost the daemon 3 MB.
    from _miniaudio import ffi, lib

    channels, rate, decoded = ffi.new("int *"), ffi.new("int *"), ffi.new("short **")
    count = lib.stb_vorbis_decode_memory(ogg, len(ogg), channels, rate, decoded)
    try:
        if count <= 0 or (channels[0], rate[0]) != (1, RATE):
            raise OSError("it is damaged")
        return array("h", ffi.buffer(decoded[0], 2 * count)[:])
    finally:
        lib.free(decoded[0])
