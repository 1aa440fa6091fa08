"""`pibuzz history`"""

import csv
import json
import sys
from typing import TYPE_CHECKING

import click

from pibuzz.cli.options import with_folders
from pibuzz.core.games import GAMES
from pibuzz.files.folders import Folders

if TYPE_CHECKING:
    from pibuzz.store.history import PastGame


@click.command()
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--csv", "as_csv", is_flag=True, help="As CSV, a game a row.")
@with_folders
def history(folders: Folders, as_json: bool, as_csv: bool) -> None:
    """List the games played and their winners, oldest first."""
    from pibuzz.store.history import past_games

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv")

    def remark(number: int) -> None:
        click.echo(f"Game {number} is damaged, and is left out.", err=True)

    games = past_games(folders.store, skipped=remark)[::-1]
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
