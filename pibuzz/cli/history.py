"""`pibuzz history`"""

import csv
import json
import sys
from typing import TYPE_CHECKING

import click

from pibuzz.cli.options import with_folders, words_in_force
from pibuzz.core.text import ENGLISH, Words
from pibuzz.files.folders import Folders
from pibuzz.games import GAMES

if TYPE_CHECKING:
    from pibuzz.store.history import PastGame
    from pibuzz.store.summary import SideResult


@click.command()
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--csv", "as_csv", is_flag=True, help="As CSV, a game a row.")
@click.option(
    "--answers", type=click.IntRange(1), metavar="N", help="Who answered what in game N, as CSV."
)
@with_folders
def history(folders: Folders, as_json: bool, as_csv: bool, answers: int | None) -> None:
    """List the games played and their winners, oldest first."""
    from pibuzz.store.answers_csv import never_a_formula
    from pibuzz.store.history import past_games
    from pibuzz.store.lock import finish_any_restore

    if as_json and as_csv:
        raise click.UsageError("choose --json or --csv")
    if as_json and answers:
        raise click.UsageError("choose --json or --answers")
    finish_any_restore(folders)
    if answers:
        _print_answers(folders, answers)
        return
    damaged: list[int] = []
    games = past_games(folders.store, skipped=damaged.append)[::-1]
    words = words_in_force(folders) if damaged or not (as_json or as_csv) else ENGLISH
    for number in reversed(damaged):
        click.echo(words.tr("Game {n} is damaged, and is left out.", n=number), err=True)
    if as_json:
        click.echo(json.dumps([game.as_json() for game in games], ensure_ascii=False, indent=2))
    elif as_csv:
        if not sys.stdout.isatty():  # without this mark, Excel garbles accents
            sys.stdout.write("\ufeff")
        sheet = csv.writer(sys.stdout, lineterminator="\n")
        sheet.writerow(("number", "started", "game", "format", "status", "winners", "scores"))
        for game in games:
            kind = (game.summary.game, game.summary.format)
            names = map(never_a_formula, (_winners(game), _scores(game)))
            sheet.writerow((game.number, game.started, *kind, game.status, *names))
    else:
        click.echo("\n".join(_line(game, words) for game in games) or words.tr("No games yet."))


def _print_answers(folders: Folders, number: int) -> None:
    from pibuzz.store.answers_csv import answers_csv
    from pibuzz.store.history import with_answers

    text = answers_csv(with_answers(folders.store, number).summary, words_in_force(folders))
    # As bytes, since Windows would double each carriage return.
    click.echo(text.removeprefix("\ufeff") if sys.stdout.isatty() else text.encode(), nl=False)


def _line(game: "PastGame", words: Words) -> str:
    title, format = game.summary.game, game.summary.format
    if known := GAMES.get(title):
        titles = {each.name: words.tr(each.title).lower() for each in known.rulebook.formats}
        title, format = words.tr(known.rulebook.title), titles.get(format, format)
    result = {"outcome": _outcome(game, words), "scores": _scores(game)}
    told = words.tr("{game} ({format}), {outcome}: {scores}", game=title, format=format, **result)
    return f"{game.number:4}  {game.started[:16].replace('T', ' ')} UTC  {told}"


def _outcome(game: "PastGame", words: Words) -> str:
    if game.status != "finished":
        return words.tr("unfinished")
    winners = _winners(game)
    return words.tr("won by {names}", names=winners) if winners else words.tr("no winner")


def _side(side: "SideResult") -> str:
    names = " + ".join(side.names)
    return f"{side.team} ({names})" if side.team else names


def _winners(game: "PastGame") -> str:
    return ", ".join(_side(side) for side in game.summary.sides if side.won)


def _scores(game: "PastGame") -> str:
    return ", ".join(f"{_side(side)} {side.score}" for side in game.summary.sides)
