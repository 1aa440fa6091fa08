"""Gathers the settings and decks. On an appliance, a bad file gives way to its last good copy."""

import contextlib
import logging
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from pibuzz.content.languages import languages
from pibuzz.core import validators
from pibuzz.core.faults import Fault, deck_fault, deck_fault_key
from pibuzz.core.kit.context import Context
from pibuzz.core.library import KIDS, Deck, Library
from pibuzz.core.names.people import People
from pibuzz.core.names.table import advice
from pibuzz.core.settings import DECK, NAMES, Settings
from pibuzz.core.text import Refused, Text
from pibuzz.files import decks
from pibuzz.files.built_in_questions import built_in_sets
from pibuzz.files.config import FILE_NAME, read_config
from pibuzz.files.folders import Folders
from pibuzz.files.rows import SUFFIXES
from pibuzz.files.schema import completed
from pibuzz.files.text import in_file, naming, read_bytes, write_if_changed
from pibuzz.flow.saved import on_every_seat

log = logging.getLogger(__name__)
MOST_DECKS = 100
TOO_MANY_DECKS = Text("too many decks: {limit} at most", limit=MOST_DECKS)
READ_AT_START = 500_000  # bytes of decks; a running box reads the rest on a thread


@dataclass
class Loaded:
    settings: Settings
    library: Library
    faults: dict[str, Fault] = field(default_factory=dict)
    notes: list[Text] = field(default_factory=list)  # rows left out of decks, for the log
    deck_paths: dict[str, Path] = field(default_factory=dict)  # of a deck that is named by path
    good_files: dict[str, bytes] = field(default_factory=dict)  # to keep once the box is up

    @property
    def unread(self) -> list[str]:
        """The decks that the library has by their names alone."""
        return [name for name, deck in self.library.decks.items() if not deck]


def built_in_library() -> Library:
    return Library(languages(), decks.built_in_decks(), built_in_sets=built_in_sets())


def load(folders: Folders, most_read: float = READ_AT_START) -> Loaded:
    """Raises `Refused` for a bad config, except on an appliance, where nobody would read it."""
    loaded = Loaded(completed({}), built_in_library())
    paths = decks.deck_files(folders.dropped, folders.decks)
    sizes = {decks.deck_name(path.name): path.stat().st_size for path in paths}
    loaded.library = replace(loaded.library, decks=dict.fromkeys([*sizes][:MOST_DECKS], ()))
    for extra in [*sizes][MOST_DECKS:]:
        _warn(loaded, extra, in_file(extra, TOO_MANY_DECKS))
    try:
        path = folders.config_file()
        data = read_file(path) if path else b""
        loaded.settings = read_config(path.name if path else "", data)
        choose_deck(loaded, path.parent if path else Path())
        if (wanted := loaded.settings[DECK]) in loaded.unread:
            read_named(folders, loaded, wanted)
            if wanted not in loaded.library.decks:
                raise in_file(DECK.key, loaded.faults[deck_fault_key(wanted)].explanation)
        loaded.good_files[FILE_NAME] = data
    except Refused as cause:
        if folders.boot is None:
            raise
        fall_back(folders, loaded, cause)
    for deck in loaded.unread:
        if sizes[deck] <= most_read:
            most_read -= sizes[deck]
            read_named(folders, loaded, deck)
    people = on_every_seat(People(), loaded.settings, "")
    for person in people.seated:
        if told := advice(person, people, Context(0, loaded.settings, loaded.library).words):
            log.warning("%s: %s", NAMES[person.seat].key, told)
    return loaded


def fall_back(folders: Folders, loaded: Loaded, cause: Text) -> None:
    told = Text("I keep my last good settings. {cause}", cause=cause)
    log.warning("%s", told)
    loaded.faults["config"] = Fault(Text("Settings file"), told, in_full=True)
    loaded.good_files.pop(FILE_NAME, None)
    loaded.settings = completed({})
    with contextlib.suppress(Refused):
        loaded.settings = read_config(FILE_NAME, read_bytes(folders.last_good / FILE_NAME))
        choose_deck(loaded, folders.dropped or Path())


def keep_good_files(folders: Folders, loaded: Loaded) -> None:
    for name, data in loaded.good_files.items() if folders.boot else ():
        with contextlib.suppress(OSError):  # the store tells of a disk that cannot be written
            write_if_changed(folders.last_good / name, data)


def choose_deck(loaded: Loaded, beside: Path) -> None:
    """Finds the deck that the settings name: in the library, or as a path from `beside`."""
    wanted, known = loaded.settings[DECK], loaded.library.decks
    if not wanted or wanted in known:
        return
    path = beside / Path(wanted).expanduser() if wanted.startswith("~/") else beside / wanted
    by_name = {name.casefold(): name for name in (KIDS, *known)}
    with naming(DECK.key):
        if path.suffix.lower() in SUFFIXES and os.path.isfile(path):
            reading = decks.read_deck(path.name, read_file(path))
            for problem in reading.problems:
                log.warning("%s: %s", path.name, problem)
            loaded.notes += [in_file(path.name, note) for note in reading.notes]
            name = decks.deck_name(path.name)
            _put(loaded, name, reading.deck)
            loaded.deck_paths[name] = path.absolute()
        elif not (name := by_name.get(decks.deck_name(wanted).casefold(), "")):
            raise Refused(
                "there is no deck {value}; the decks are: {names}",
                value=validators.quoted(wanted),
                names=", ".join(map(validators.quoted, loaded.library.deck_names)),
            )
    loaded.settings = loaded.settings.changed(DECK, name)


def read_file(path: Path) -> bytes:
    with naming(path):
        return read_bytes(path)


def read_named(folders: Folders, loaded: Loaded, name: str) -> None:
    """Brings one deck, and its warning, up to date with its file or with the lack of one."""
    _put(loaded, name, ())
    loaded.faults.pop(deck_fault_key(name), None)
    if not (paths := decks.deck_files(folders.dropped, folders.decks, named=name)):
        return
    path, *namesakes = paths
    try:
        reading = decks.read_deck(path.name, data := read_file(path))
        if reading.playable or name == loaded.settings[DECK]:  # the settings file may insist
            _put(loaded, name, reading.deck)
        if path.parent == folders.dropped:
            loaded.good_files[path.name] = data
        loaded.notes += [in_file(path.name, note) for note in reading.notes + reading.problems[1:]]
        if reading.problems:
            _warn(loaded, name, in_file(path.name, reading.problems[0]))
    except Refused as cause:
        _warn(loaded, name, cause)
        with contextlib.suppress(Refused):
            earlier = read_bytes(folders.last_good / path.name)
            _put(loaded, name, decks.read_deck(path.name, earlier).deck)
    if namesakes:
        _warn(loaded, name, in_file(namesakes[0].name, Text("another deck has this name")))


def _put(loaded: Loaded, name: str, deck: Deck) -> None:
    others = {other: each for other, each in loaded.library.decks.items() if other != name}
    loaded.library = replace(loaded.library, decks={**others, name: deck} if deck else others)


def _warn(loaded: Loaded, name: str, problem: Text) -> None:
    log.warning("%s", problem)
    loaded.faults[deck_fault_key(name)] = deck_fault(name, problem)
