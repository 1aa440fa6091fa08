"""Writes a backup as a stream, so that it needs no room on the box's disk."""

import json
import os
import sqlite3
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from pibuzz import __version__
from pibuzz.core.settings import Settings
from pibuzz.files.decks import deck_files, deck_name
from pibuzz.files.entries import entries
from pibuzz.files.folders import Folders
from pibuzz.files.loading import Loaded, load
from pibuzz.files.questions import set_name
from pibuzz.files.sets import set_paths
from pibuzz.files.text import cannot_be_read, in_file
from pibuzz.store import database, good_copy
from pibuzz.store.backup import form
from pibuzz.store.backup.travelling import copy_history, count_games, travels
from pibuzz.store.reader import Reader
from pibuzz.store.writer import drop_bad_rows

_HEADERS = 200  # bytes that a .zip spends on a file, at the most, apart from its name


class Gathered(NamedTuple):
    settings: Settings
    store: bytes
    files: dict[str, str]  # where each is, by its name in the backup
    tally: form.Tally


def gather(folders: Folders) -> Gathered:
    loaded = load(folders, most_read=0)
    settings, store, games = _from_the_store(folders.store, loaded)
    named = loaded.deck_paths.values()
    decks = _in_use(deck_name, named, deck_files(folders.dropped), deck_files(folders.decks))
    questions = _in_use(set_name, entries(folders.dropped_questions), entries(folders.questions))
    files = dict([*_files(form.DECKS, decks), *_files(form.QUESTIONS, questions)])
    size = sum(os.path.getsize(at) + _HEADERS + 2 * len(name) for name, at in files.items())
    form.refuse_if_too_large(len(store) + size, len(files))
    sets = set_paths(folders.dropped_questions, folders.questions)
    return Gathered(settings, store, files, form.Tally(games, len(decks), len(sets)))


def pack(gathered: Gathered, stream: IO[bytes]) -> None:
    manifest = {
        "format": form.FORMAT,
        "release": __version__,
        "made": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "files": len(gathered.files),
        "settings": {key: value for key, value in gathered.settings.given.items() if travels(key)},
    }
    with zipfile.ZipFile(stream, "w", strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(form.MANIFEST), json.dumps(manifest, indent=2))
        archive.writestr(zipfile.ZipInfo(form.STORE), gathered.store)
        for name, path in gathered.files.items():
            archive.write(path, name)


def _from_the_store(path: Path, loaded: Loaded) -> tuple[Settings, bytes, int]:
    try:
        with database.writing(":memory:") as copy:
            with database.reading(path) as db:
                settings = Reader(db, loaded.settings, loaded.library).settings()[0]
                copy_history(db, copy)
                good_copy.checked_seal(db, path)
            drop_bad_rows(copy, Reader(copy, loaded.settings, loaded.library).contents().bad_rows)
            return settings, copy.serialize(), count_games(copy)
    except (sqlite3.Error, database.Damaged) as error:
        raise in_file(path, cannot_be_read(error)) from None


def _in_use(name_of: Callable[[str], str], *places: Iterable[Path]) -> list[Path]:
    """An earlier place hides a namesake in a later one, as it does in play."""
    found: list[Path] = []
    for place in places:
        taken = {name_of(path.name) for path in found}
        found += [path for path in place if name_of(path.name) not in taken]
    return found


def _files(
    folder: str, paths: Iterable[Path], root: Path | None = None
) -> Iterator[tuple[str, str]]:
    """As in play, a link inside a set counts only if it leads to a file of that set."""
    for path in paths:
        name = f"{folder}/{path.name}".encode(errors="replace").decode()  # it may not be text
        if root and path.is_symlink() and (path.is_dir() or root not in path.resolve().parents):
            continue
        if path.is_dir():
            yield from _files(name, sorted(path.iterdir()), root or path.resolve())
        elif path.is_file():
            yield name, str(path)
