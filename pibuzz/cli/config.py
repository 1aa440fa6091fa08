"""`pibuzz config`"""

import sys

import click

from pibuzz.cli.options import settings_in_force, with_folders
from pibuzz.core.settings import DECK
from pibuzz.files.config import as_toml
from pibuzz.files.folders import Folders, user_config_folder
from pibuzz.files.loading import load


@click.command()
@with_folders
def config(folders: Folders) -> None:
    """Print the settings in force, as a commented file to edit."""
    loaded = load(folders)
    settings = settings_in_force(folders, loaded)
    if path := loaded.deck_paths.get(settings[DECK]):
        settings = settings.changed(DECK, path.as_posix())
    click.echo(as_toml(settings), nl=False)
    if sys.stdout.isatty():
        click.echo(f"\n# It is read from {folders.dropped or user_config_folder()}", err=True)
