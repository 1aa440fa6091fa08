"""Which games suit a table and its time, in which order, and for how long."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pibuzz.core.chance import chance
from pibuzz.core.kit.formats import Format
from pibuzz.core.kit.rulebook import Length
from pibuzz.flow.programme.state import Programme, Slot
from pibuzz.games import GAMES

BETWEEN_GAMES = 2  # minutes, for the results and the new teams
_UNKNOWN = (Length(15, {}),)  # a game that gives no lengths keeps its house rules
_SLACK = 5  # minutes by which the evening may be off before its run is changed
_LONGEST_SHARE = 1 / 3  # of the evening, for any one game
_IDEAL_SIDES = 4


class Table(NamedTuple):
    people: int
    all_on_phones: bool


def format_for(game: str, table: Table, in_teams: bool = False) -> Format:
    def fitness(each: Format) -> tuple[object, ...]:
        is_timed = bool(GAMES[game].rulebook.lengths(each.name, table.people))
        is_usual, sides = table.people in each.first_with, each.sides_for(table.people)
        wanted = each.in_teams == in_teams
        return is_timed, each.needs_page, is_usual, wanted, -abs(sides - _IDEAL_SIDES)

    return max(_formats(game, table), key=fitness)


def playable(table: Table) -> list[str]:
    return [game for game in GAMES if _formats(game, table)]


def usual_minutes(game: str, table: Table) -> float:
    lengths = _lengths(game, table)
    return lengths[len(lengths) // 2].minutes


def length_for(programme: Programme, format: Format, table: Table) -> Length:
    """Of the next game, which takes its share of any delay or spare time."""
    ahead, game = programme.ahead, programme.ahead[0].game
    time = programme.minutes - programme.spent - BETWEEN_GAMES * len(ahead)
    share = usual_minutes(game, table) / sum(usual_minutes(each.game, table) for each in ahead)
    lengths = GAMES[game].rulebook.lengths(format.name, table.people) or _UNKNOWN
    return min(lengths, key=lambda length: abs(length.minutes - time * share))


def planned(minutes: int, table: Table, seed: int) -> Programme:
    """It opens with the shortest game, while people are still arriving, and ends on a long one."""
    programme = Programme(minutes)
    opened = programme.with_ahead(Slot(_suitable(programme, table)[0]))
    return _filled(_inserted(opened, 1, table, seed), table, seed)


def revised(programme: Programme, table: Table, seed: int) -> Programme:
    """For those who are here. It is planned again if a latecomer makes another game possible."""
    if len(programme.ahead) > 2 and set(_suitable(programme, table)) - set(programme.suited):
        first, *between, last = programme.ahead
        kept = programme.with_ahead(first, *(slot for slot in between if slot.by_hand), last)
        programme = _filled(kept, table, seed)
    return _mended(programme, table, seed)


def retimed(programme: Programme, table: Table, seed: int) -> Programme:
    """Games are first made longer or shorter, so the run that people were told changes only when
    that is not enough."""
    while len(programme.ahead) > 1 and _spare(programme, table, at=0) < -_SLACK:
        programme = programme.with_ahead(*programme.ahead[:-2], programme.ahead[-1])
    while _spare(programme, table, at=-1) > 2 * _SLACK:
        programme = _with_one_more(programme, table, seed)
    return _mended(programme, table, seed)


def swapped(programme: Programme, at: int, game: str) -> Programme:
    old = programme.run[at]
    refused = {*programme.refused, *([] if old.by_hand else [old.game])} - {game}
    run = (*programme.run[:at], Slot(game, by_hand=True), *programme.run[at + 1 :])
    return replace(programme, run=run, refused=tuple(sorted(refused)))


def _formats(game: str, table: Table) -> list[Format]:
    usable = (f for f in GAMES[game].rulebook.formats if table.all_on_phones or not f.needs_page)
    return [each for each in usable if table.people in each.players]


@cache
def _lengths(game: str, table: Table) -> Sequence[Length]:
    if not _formats(game, table):
        return _UNKNOWN
    return GAMES[game].rulebook.lengths(format_for(game, table).name, table.people) or _UNKNOWN


def _suitable(programme: Programme, table: Table) -> list[str]:
    """Shortest first. Those that people turned down are left out, if that leaves a choice."""
    timed = [game for game in playable(table) if _lengths(game, table) is not _UNKNOWN]
    timed.sort(key=lambda game: usual_minutes(game, table))
    longest = programme.minutes * _LONGEST_SHARE
    fitting = [game for game in timed if _lengths(game, table)[0].minutes <= longest]
    welcome = [game for game in fitting if game not in programme.refused]
    return welcome if len(welcome) > 1 else timed


def _spare(programme: Programme, table: Table, at: int | None) -> float:
    """The minutes left over if each game has its length of this place, or with None its usual."""
    needed = (
        usual_minutes(game, table) if at is None else _lengths(game, table)[at].minutes
        for game, _ in programme.ahead
    )
    return programme.minutes - programme.spent - sum(each + BETWEEN_GAMES for each in needed)


def _filled(programme: Programme, table: Table, seed: int) -> Programme:
    while _spare(programme, table, at=None) > _SLACK:
        programme = _with_one_more(programme, table, seed)
    return replace(_mended(programme, table, seed), suited=tuple(_suitable(programme, table)))


def _mended(programme: Programme, table: Table, seed: int) -> Programme:
    """With another game for any that no longer suits, or that would come twice in a row."""
    for at in range(programme.played, len(programme.run)):
        slot, before = programme.run[at], programme.games[:at][-1:]
        wanted = playable(table) if slot.by_hand else _suitable(programme, table)
        if slot.game not in wanted or (slot.game in before and not slot.by_hand):
            others = replace(programme, run=(*programme.run[:at], *programme.run[at + 1 :]))
            programme = _inserted(others, at, table, seed)
    return programme


def _with_one_more(programme: Programme, table: Table, seed: int) -> Programme:
    return _inserted(programme, len(programme.run) - 1, table, seed)


def _inserted(programme: Programme, at: int, table: Table, seed: int) -> Programme:
    """The least played so far of those that fit, with long and short games in turn."""

    def objections(game: str) -> tuple[object, ...]:
        minutes = usual_minutes(game, table)
        contrast = abs(minutes - usual_minutes(before[0], table)) if before else 0
        overruns = _lengths(game, table)[0].minutes > spare + _SLACK
        is_a_poor_end = at == len(programme.run) and game in games[: len(games) // 2]
        faults = game in before, is_a_poor_end, overruns, names[:at].count(game)
        return *faults, game in after, names.count(game), -contrast * dice.uniform(0.3, 1)

    names, dice, spare = programme.games, chance(seed, "game", at), _spare(programme, table, None)
    games, before, after = _suitable(programme, table), names[:at][-1:], names[at:][:1]
    slot = Slot(min(games, key=objections))
    return replace(programme, run=(*programme.run[:at], slot, *programme.run[at:]))
