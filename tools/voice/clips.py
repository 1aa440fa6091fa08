"""Writes a language's clips in the form that `pibuzz.audio.pack` reads."""

import zlib
from collections.abc import Container, Iterable, Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

import click

from pibuzz.audio.pack import INDEX, Recorded, read_clip, read_index
from pibuzz.files.text import write_if_changed

FULL = 250_000  # bytes: few files to install, and little for git to keep when one changes
_POSITION = slice(6, 14)  # in an Ogg page: how far into the sound it is, which is 0 in a header
_SEGMENTS = 26  # where its contents are listed, after its serial number and its checksum

Parts = dict[str, tuple[int, ...]]  # by key: a start and an end in samples, or () for all of it


class _Clip(NamedTuple):
    pages: bytes
    parts: Parts


class _File(NamedTuple):
    header: bytes
    clips: dict[str, _Clip]  # by name, in their order in the file

    def takes(self, header: bytes) -> bool:
        size = sum(len(clip.pages) for clip in self.clips.values())
        return size < FULL and _contents(header) == _contents(self.header)


class Clips:
    """A clip that is damaged, or is not in the index, counts as never recorded."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, _File] = {}
        for key, recorded in _rows(folder):
            if ogg := read_clip(folder, recorded):
                place = recorded.place
                file = self._files.setdefault(recorded.file, _File(ogg[: place.header_size], {}))
                clip = file.clips.setdefault(place.clip, _Clip(ogg[place.header_size :], {}))
                clip.parts[key] = () if place.end is None else (place.start, place.end)

    def has(self, name: str, keys: Iterable[str]) -> bool:
        found = (file.clips[name] for file in self._files.values() if name in file.clips)
        return any(clip.parts.keys() == set(keys) for clip in found)

    def add(self, name: str, ogg: bytes, parts: Parts) -> None:
        """It replaces any clip that shares a part with it, and goes at the end of a file."""
        for file in self._files.values():
            for old in [old for old, clip in file.clips.items() if clip.parts.keys() & parts]:
                del file.clips[old]
        before_the_sound = takewhile(lambda page: not any(page[_POSITION]), _pages(ogg))
        header = b"".join(before_the_sound)
        files = (self._files.setdefault(f"{n:03}.clips", _File(header, {})) for n in count())
        file = next(each for each in files if each.takes(header))
        file.clips[name] = _Clip(ogg[len(header) :], parts)

    def keep_only(self, names: Container[str]) -> int:
        """Returns how many are dropped."""
        unused = [(f, name) for f in self._files.values() for name in f.clips if name not in names]
        for file, name in unused:
            del file.clips[name]
        return len(unused)

    def save(self) -> None:
        written, rows = {}, []
        for file_name, (header, clips) in self._files.items():
            offset = len(header)
            for name, (pages, parts) in clips.items():
                place = (name, zlib.crc32(header + pages), len(header), offset, len(pages))
                rows += [(key, file_name, *place, *stretch) for key, stretch in parts.items()]
                offset += len(pages)
            if clips:
                written[file_name] = header + b"".join(clip.pages for clip in clips.values())
        written[INDEX] = "".join("\t".join(map(str, row)) + "\n" for row in sorted(rows)).encode()
        for file_name, data in written.items():
            write_if_changed(self._folder / file_name, data)
        for path in list(self._folder.iterdir()):
            if path.name not in written:
                path.unlink()


def _rows(folder: Path) -> list[tuple[str, Recorded]]:
    """With no index every clip would be dropped, so only a new language may lack one."""
    try:
        index = read_index(folder) if any(folder.glob("*")) else {}
        return sorted(index.items(), key=lambda row: row[1].place.offset)
    except (OSError, ValueError, TypeError) as error:
        cause = f"{folder / INDEX} cannot be read ({error}). Restore its folder from git."
        raise click.ClickException(cause) from error


def _contents(header: bytes) -> list[bytes]:
    return [page[_SEGMENTS:] for page in _pages(header)]


def _pages(ogg: bytes) -> Iterator[bytes]:
    while ogg:
        body = _SEGMENTS + 1 + ogg[_SEGMENTS]
        end = body + sum(ogg[_SEGMENTS + 1 : body])
        yield ogg[:end]
        ogg = ogg[end:]
