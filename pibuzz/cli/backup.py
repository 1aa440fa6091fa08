"""`pibuzz backup` and `pibuzz restore`"""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from pibuzz.cli import BadInput
from pibuzz.cli.options import PATH, with_folders
from pibuzz.files.folders import Folders
from pibuzz.files.text import replacing
from pibuzz.store.backup import form, process, swap
from pibuzz.store.lock import Lock, finish_any_restore

_STREAM = Path("-")
_PIECE = 2**17


@click.command()
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@with_folders
def backup(folders: Folders, file: Path, replace: bool) -> None:
    """Save the settings, decks, questions and history to one file.

    The box may be running. With - for FILE, the backup goes to standard output.
    """
    if file == _STREAM and sys.stdout.isatty():
        raise click.UsageError("send it to a file: pibuzz backup - > FILE")
    finish_any_restore(folders)
    with process.packing(folders) as worker:
        if file == _STREAM:
            sys.stdout.buffer.writelines(process.pieces(worker))
            sys.stdout.buffer.flush()
            return
        with _or_else(folders, file, "sudo pibuzz backup - > FILE"):
            if file.exists() and not (replace and file.is_file()):
                raise BadInput(f"{file} exists: choose another name, or use --replace for a file")
            with replacing(file) as saved:
                saved.writelines(process.pieces(worker))
    click.echo(f"Saved to {file} ({file.stat().st_size / 1e6:.1f} MB).")


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--undo", is_flag=True, help="Bring back what the last restore replaced.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@with_folders
def restore(folders: Folders, file: Path | None, undo: bool, yes: bool) -> None:
    """Replace the settings, decks, questions and history with a backup's.

    The box must be stopped. With - for FILE, the backup comes from standard input.
    """
    if undo == (file is not None):
        raise click.UsageError("give a FILE, or else --undo")
    if file == _STREAM and not yes:
        raise click.UsageError("add --yes, since standard input cannot also bring your answer")
    with closing(Lock(folders.store)) as lock:
        if not lock.take():
            how = " (sudo systemctl stop pibuzz)" if folders.boot else ""
            raise BadInput(f"the box is running: stop it first{how}, or use the host's phone")
        if not os.access(folders.data, os.W_OK):
            raise BadInput(
                f"{folders.data} cannot be written{': use sudo' if folders.boot else ''}"
            )
        swap.finish(folders)
        try:
            source = _checked(folders, file) if file else swap.replaced_last(folders)
            if not yes:
                question = "Replace this box's settings, names, decks, questions and history?"
                click.confirm(question, abort=True)
            swap.commit(folders, source)
        except sqlite3.Error as error:
            raise BadInput(f"{folders.data}: {error}") from None
        finally:
            swap.finish(folders)
    click.echo("Restored. `pibuzz restore --undo` brings back what was here.")


def _checked(folders: Folders, file: Path) -> Path:
    if file == _STREAM:
        folders.incoming.mkdir()
        with replacing(file := folders.incoming / "upload") as copy:
            copy.writelines(_standard_input(folders))
    with _or_else(folders, file, "sudo pibuzz restore --yes - < FILE"):
        file.open("rb").close()
    offer = process.unpack(folders, file)
    click.echo(f"The backup of {offer.made[:16].replace('T', ' ')} UTC has {_told(offer.backup)}.")
    click.echo(f"This box has {_told(offer.box)}.")
    if offer.on_the_card:
        click.echo(f"The SD card keeps its own: {', '.join(offer.on_the_card)}.")
    return swap.staged(folders)


def _standard_input(folders: Folders) -> Iterator[bytes]:
    size, room = 0, form.room_in(folders.data) // 2  # it is then unpacked
    while piece := sys.stdin.buffer.read(_PIECE):
        form.refuse_unless_it_fits(size := size + len(piece), room)
        yield piece


def _told(tally: form.Tally) -> str:
    kinds = zip(tally, ("game", "deck", "question set"), strict=True)
    return ", ".join(f"{n} {kind}{'' if n == 1 else 's'}" for n, kind in kinds)


@contextmanager
def _or_else(folders: Folders, file: Path, command: str) -> Iterator[None]:
    """An installed box runs this as its own user, who may not enter anyone's home."""
    try:
        yield
    except OSError as error:
        advice = f". Try: {command}" if folders.boot and isinstance(error, PermissionError) else ""
        raise BadInput(f"{file}: {error.strerror}{advice}") from None
