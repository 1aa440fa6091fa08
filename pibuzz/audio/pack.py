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
        import miniaudio

        path = self._folder / language / self.index(language)[key]
        try:
            decoded = miniaudio.decode(path.read_bytes(), nchannels=1, sample_rate=RATE)
        except (OSError, miniaudio.MiniaudioError) as error:
            log.warning("The clip %s cannot be read (%s).", path, error)
            return None
        samples: array[int] = decoded.samples
        return samples or None

    def lost(self, language: str) -> int:
        """How many of its files are missing."""
        folder = self._folder / language
        return sum(not (folder / name).is_file() for name in self.index(language).values())
