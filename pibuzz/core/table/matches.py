"""Runs a game on its own clock: starting, freezing, resuming and undoing."""

from collections.abc import Callable
from dataclasses import replace

from pibuzz.core.chance import next_seed
from pibuzz.core.games import GAMES
from pibuzz.core.play import Play
from pibuzz.core.scene import Moment, Ruling
from pibuzz.core.table.state import Match, Snapshot, Table

Change = Callable[[Play, Moment], Play]


def start(table: Table, m: Moment) -> Table:
    number = table.matches_started + 1
    sides = table.chosen_format.sides(table.joined)
    seed = next_seed(table.seed, "match", number)
    play = GAMES[table.game](format=table.format, sides=sides, scores=(0,) * len(sides), seed=seed)
    m.hush()
    match = Match(f"{table.run}-{number}", play.begin(m.at(0)))
    return replace(table, stage="play", menu=None, match=match, epoch=m.now, matches_started=number)


def apply(table: Table, m: Moment, change: Change, ruling: Ruling | None = None) -> Table:
    """Makes a change to the game, and keeps a snapshot first if it is a ruling."""
    if (match := table.match) is None:
        return table
    in_game = m.at(table.game_time(m.now))
    play = change(match.play, in_game)
    if play is match.play:
        return table
    history = match.undo
    if ruling := ruling or in_game.ruling:
        history = (*history, Snapshot(ruling, match.play, in_game.now, in_game.ruled_about))
    played = table.played
    if new := play.themes_played[len(match.play.themes_played) :]:
        played = (*(theme for theme in played if theme not in new), *new)
    return replace(table, match=Match(match.id, play, in_game.now, history), played=played)


def stamped(table: Table, now: int) -> Table:
    """With the match's clock brought up to date, as it must be before freezing or saving."""
    if table.match is None:
        return table
    return replace(table, match=replace(table.match, clock=table.game_time(now)))


def thawed(table: Table, m: Moment) -> Table:
    """With game time running again from the match's clock. Nothing is said."""
    clock = table.match.clock if table.match else 0
    m.hush()
    return replace(table, stage="play", menu=None, epoch=m.now - clock)


def resume(table: Table, m: Moment) -> Table:
    return apply(thawed(table, m), m, lambda play, in_game: play.resume(in_game))


def undo(table: Table, m: Moment) -> Table:
    if table.match is None or not table.match.undo:
        return table
    *earlier, last = table.match.undo
    play = last.play.rewound_from(table.match.play)
    m.sound("undo")
    return resume(replace(table, match=Match(table.match.id, play, last.clock, tuple(earlier))), m)


def correct(table: Table, button: str, points: int, m: Moment) -> Table:
    return apply(table, m, lambda play, _: play.awarded(button, points), Ruling.CORRECTION)
