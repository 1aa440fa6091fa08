"""The files of a folder or of a .zip. Nothing is extracted, and nothing outside is reached."""

import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from pibuzz.core.questions import Media
from pibuzz.core.text import Refused
from pibuzz.files.questions.limits import LARGEST_TEXT, MOST_FILES
from pibuzz.files.text import cannot_be_read

VOICE = "pibuzz-voice"
_LITTER = re.compile(r"(?i)(^|/)(\.|~\$|__MACOSX(/|$)|thumbs\.db$|desktop\.ini$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Member(NamedTuple):
    path: str  # as a person would write it
    stored: str  # as the holder knows it
    size: int


def suffix_of(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def spelling(path: str) -> str:
    """The same for names that Windows or macOS would not tell apart."""
    return unicodedata.normalize("NFC", path).casefold()


class Holder:
    def __init__(
        self, path: Path, members: Iterable[Member], opener: Callable[[str], IO[bytes]]
    ) -> None:
        self._path, self._members, self._opener = path, members, opener

    @cached_property
    def members(self) -> list[Member]:
        """Listed late, since most lone files name no media."""
        return list(islice(self._members, MOST_FILES + 1))

    def media(self, member: Member) -> Media:
        return Media(str(self._path), member.stored)

    def open(self, member: Member) -> IO[bytes]:
        return self._opener(member.stored)

    def read(self, member: Member, limit: int = LARGEST_TEXT + 1) -> bytes:
        with self.open(member) as file:
            return file.read(limit)


def folder_holder(path: Path) -> Holder:
    root = path.resolve()
    return Holder(root, _in_folder(root), lambda name: (root / name).open("rb"))


@contextmanager
def opened(path: Path) -> Iterator[Holder]:
    try:
        if path.is_dir():
            yield folder_holder(path)
        else:
            with zipfile.ZipFile(path) as archive:
                yield Holder(path.resolve(), _in_archive(archive), archive.open)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        raise Refused("this .zip is damaged, or packed in an unusual way: make it again") from None
    except OSError as error:
        raise cannot_be_read(error) from None


def _in_folder(root: Path) -> Iterator[Member]:
    """The nearest first. A link is followed only to a file within the folder."""
    waiting = deque([""])
    while waiting:
        folder = waiting.popleft()
        with suppress(OSError), os.scandir(root / folder) as entries:
            for entry in entries:
                name = folder + entry.name
                if _LITTER.search(name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{name}/")
                elif os.path.isfile(entry) and (
                    not entry.is_symlink() or Path(entry).resolve().is_relative_to(root)
                ):
                    yield Member(name, name, entry.stat().st_size)


def _in_archive(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
                name = name.encode("cp437").decode()
        name = name.replace("\\", "/").removeprefix("./")
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        if is_link or name.startswith("/") or name.endswith("/") or _LITTER.search(name):
            continue
        if info.flag_bits & _ENCRYPTED:
            raise Refused("this .zip has a password: make it again without one")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError  # the other methods unpack with no bound on memory
        yield Member(name, info.filename, info.file_size)
