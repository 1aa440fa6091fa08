"""`pibuzz themes`"""

from pathlib import Path

import click

from pibuzz.cli.options import PATH, settings_in_force, with_folders
from pibuzz.core.settings import DECK, LANGUAGE
from pibuzz.files.decks import read_deck
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load, read_file


@click.group()
def themes() -> None:
    """Check theme decks, and find where they go."""


@themes.command("list")
@click.argument("file", type=PATH, required=False)
@with_folders
def list_themes(folders: Folders, file: Path | None) -> None:
    """Print the themes of FILE, or of the deck in use, one a line. Remarks go to stderr."""
    if file:
        reading = read_deck(file.name, read_file(file))
        for remark in (*reading.notes, *reading.problems):
            click.echo(f"{file.name}: {remark}", err=True)
        deck = reading.deck
    else:
        loaded = load(folders)
        settings = settings_in_force(folders, loaded)
        deck = loaded.library.deck(settings[DECK], settings[LANGUAGE])
    click.echo("\n".join(theme.text for theme in deck))


@themes.command("folder")
@with_folders
def themes_folder(folders: Folders) -> None:
    """Print the folder to put your decks in."""
    click.echo(folders.dropped or folders.decks)
