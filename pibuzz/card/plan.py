"""Works out every change to a card before it makes the first."""

import errno
import hashlib
import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pibuzz.card import first_boot, program, steps
from pibuzz.card.change import Change
from pibuzz.card.console import with_no_console
from pibuzz.card.language import with_language
from pibuzz.card.partition import read, recognise
from pibuzz.content.languages import languages
from pibuzz.core.settings import Settings
from pibuzz.core.text import Refused
from pibuzz.files.config import read_config
from pibuzz.files.decks import deck_files, deck_name
from pibuzz.files.loading import Loaded, built_in_library, choose_deck
from pibuzz.files.text import in_file, naming, reason, write_whole
from pibuzz.screen.signs import as_json

_CHECKSUMS = "SHA256SUMS"
_SPARE_BYTES = 1_000_000
_I2C_ON = b"dtparam=i2c_arm=on"
_NEEDED_TO_BOOT = {"cmdline.txt": rb"(?<![\w.])root=\S", "config.txt": rb"="}


def plan(
    card: Path, language: str, libraries: Callable[[], dict[str, bytes]] = dict
) -> list[Change]:
    """In an order that leaves a card that boots, wherever it is pulled out. `libraries` gives the
    wheels by name, and is called only for a card that is fit for them."""
    recognise(card)
    hook, settings_file = first_boot.hook(card), with_language(card, language)
    settings = read_config(settings_file.path.name, settings_file.content or b"")
    _check_that_it_boots(card)
    if first_boot.is_new(card):  # a used box may have the deck among its uploads
        _check_the_deck(settings, settings_file.path, card / "pibuzz")
    files = program.scripts()
    i2c = _with_i2c(card / "config.txt", files["config-block.txt"])
    files["steps.json"] = as_json(steps.steps(languages()[language]), settings)
    files |= program.modules_for_steps()
    files[program.WHEEL_NAME] = program.wheel()
    files |= libraries()
    setup = _setup_folder(card / first_boot.SETUP_FOLDER, files)
    wanted = (*setup, settings_file, i2c, *with_no_console(card, hook))
    changes = [change for change in wanted if not change.is_made]
    _check_room(card, changes)
    return changes


def apply(changes: list[Change]) -> None:
    for path, content, _ in changes:
        try:
            if content is None:
                path.unlink(missing_ok=True)
            else:
                write_whole(path, content)
        except OSError as error:
            cause = Refused("{why}: check the card's lock switch, and try again", why=reason(error))
            if error.errno == errno.ENOSPC:
                cause = Refused("the card is full: make room on it, and try again")
            raise in_file(path, cause) from None


def _check_that_it_boots(card: Path) -> None:
    for name, needed in _NEEDED_TO_BOOT.items():
        content = read(card / name)
        if b"\0" in content or not re.search(needed, content):
            cause = Refused("it is empty or damaged, so the Pi cannot boot: write the card again")
            raise in_file(card / name, cause)


def _check_the_deck(settings: Settings, settings_file: Path, folder: Path) -> None:
    on_the_card = {deck_name(path.name): () for path in deck_files(folder)}
    library = replace(built_in_library(), decks=on_the_card)
    with naming(settings_file):
        choose_deck(Loaded(settings, library), settings_file.parent)


def _setup_folder(folder: Path, files: dict[str, bytes]) -> list[Change]:
    """The checksums come last: the Pi installs nothing that they do not vouch for."""
    sums = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()))
    files = {**files, _CHECKSUMS: "".join(sums).encode()}
    # macOS keeps a "._name" beside each file.
    present = (path for path in folder.glob("*") if path.is_file() and path.name[:2] != "._")
    stale = dict.fromkeys(sorted(path.name for path in present if path.name not in files))
    purpose = "pibuzz and its installer, which the Pi removes when it is done"
    return [Change(folder / name, data, purpose) for name, data in {**stale, **files}.items()]


def _with_i2c(path: Path, block: bytes) -> Change:
    """A block that works is left as it is, since its owner may have slowed the bus."""
    content, (begin, *_, end) = read(path), block.splitlines()
    ours = re.search(rb"(?ms)^%b\r?$(.*?^%b\r?$)?\n?" % (begin, end), content)
    if not (ours and _I2C_ON in ours[0].splitlines()):
        content = content.replace(ours[0], b"") if ours else content
        content += block if content.endswith(b"\n") else b"\n" + block
    return Change(path, content, "turns I2C on, for the screen")


def _check_room(card: Path, changes: list[Change]) -> None:
    needed = sum(len(change.content or b"") for change in changes)
    if changes and shutil.disk_usage(card).free < needed + _SPARE_BYTES:
        size = -(-(needed + _SPARE_BYTES) // 1_000_000)
        raise in_file(card, Refused("too full: {size} MB must be free", size=size))
