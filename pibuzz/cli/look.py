"""The commands that only show: settings, past games, decks and screens."""

import csv
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pibuzz.cli.options import PATH, settings_in_force, with_folders
from pibuzz.core.games import GAMES
from pibuzz.core.settings import DECK, LANGUAGE
from pibuzz.files.config import as_toml
from pibuzz.files.decks import read_deck
from pibuzz.files.folders import Folders, user_config_folder
from pibuzz.files.loading import load, read_file

if TYPE_CHECKING:
    from pibuzz.store.history import PastGame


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


@click.command()
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--csv", "as_csv", is_flag=True, help="As CSV, a game a row.")
@with_folders
def history(folders: Folders, as_json: bool, as_csv: bool) -> None:
    """List the games played and their winners, oldest first."""
    from pibuzz.store.history import past_games

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv")
    games = past_games(folders.store)[::-1]
    if as_json:
        click.echo(json.dumps([game.as_json() for game in games], ensure_ascii=False, indent=2))
    elif as_csv:
        sheet = csv.writer(sys.stdout, lineterminator="\n")
        sheet.writerow(("number", "started", "game", "format", "status", "winners", "scores"))
        for game in games:
            kind = (game.summary.game, game.summary.format)
            names = map(_not_a_formula, (_winners(game), _scores(game)))
            sheet.writerow((game.number, game.started, *kind, game.status, *names))
    else:
        click.echo("\n".join(map(_line, games)) or "No games yet.")


def _line(game: "PastGame") -> str:
    known = GAMES.get(game.summary.game)
    title = known.rulebook.title if known else game.summary.game
    when = game.started[:16].replace("T", " ")
    outcome = f"won by {_winners(game)}" if game.status == "finished" else game.status
    return (
        f"{game.number:4}  {when} UTC  {title} ({game.summary.format}), {outcome}: {_scores(game)}"
    )


def _winners(game: "PastGame") -> str:
    return ", ".join(" + ".join(side.names) for side in game.summary.sides if side.won)


def _scores(game: "PastGame") -> str:
    return ", ".join(f"{' + '.join(side.names)} {side.score}" for side in game.summary.sides)


def _not_a_formula(cell: str) -> str:
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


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


@click.command()
@click.argument("folder", type=PATH, default="gallery")
def gallery(folder: Path) -> None:
    """Draw every screen, in every language, into FOLDER."""
    from pibuzz.gallery import write_gallery

    for sheet in write_gallery(folder):
        click.echo(sheet)
