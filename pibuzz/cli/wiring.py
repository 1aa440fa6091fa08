"""`pibuzz wiring`"""

import click

from pibuzz.cli.options import with_folders
from pibuzz.files.folders import Folders
from pibuzz.files.loading import load


@click.command()
@click.option("--wireviz", is_flag=True, help="Print the source of a WireViz drawing instead.")
@with_folders
def wiring(folders: Folders, wireviz: bool) -> None:
    """Print which wire goes to which header pin, for your settings."""
    from pibuzz.wiring import pin_table, wireviz_source

    settings = load(folders).settings
    click.echo(wireviz_source(settings) if wireviz else pin_table(settings), nl=False)
