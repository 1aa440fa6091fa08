"""`pibuzz run`"""

from pathlib import Path

import click

from pibuzz.cli.launch import RECORD_OPTION, launch
from pibuzz.cli.options import with_folders
from pibuzz.files import schema
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load


@click.command()
@click.option("--backend", type=click.Choice(schema.BACKENDS), help="Overrides pins.backend.")
@RECORD_OPTION
@with_folders
def run(folders: Folders, backend: str | None, record: Path | None) -> None:
    """Run the box on its real buttons, lamps, screen and speaker."""
    loaded = load(folders)
    if backend:
        loaded.settings = loaded.settings.changed(schema.BACKEND, backend)
    launch(loaded, folders, record, None, lambda: click.echo("Ready."))
