"""Refuses a save that has the right shape but makes no sense, before it can crash the box."""

from dataclasses import replace

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.game import OVER, Game
from pibuzz.core.kit.rulebook import CORRECTION, END, TIME_OUT
from pibuzz.core.library import Library
from pibuzz.core.names.people import People, Person
from pibuzz.flow.match.state import Match, RedoEntry, UndoEntry
from pibuzz.flow.people.state import Roster
from pibuzz.flow.programme.state import LONGEST, Programme
from pibuzz.flow.saved import Saved
from pibuzz.games import GAMES
from pibuzz.store.migrations import with_points_of_corrections
from pibuzz.store.saved_form import Unreadable, loads_with_version


def require(condition: bool) -> None:
    if not condition:
        raise Unreadable("a saved game contradicts itself")


def restored(text: str, library: Library) -> Saved:
    """The JSON of a script's `restore` step is refused whole, where a store would lose one row."""
    saved, version = loads_with_version(text, Saved)
    for part in (saved.roster, saved.people):
        vet_part(part)
    for match in filter(None, (saved.match, *saved.shelved)):
        vet_match(match, library)
    if version == 1 and saved.match:
        undo = with_points_of_corrections(saved.match.undo, saved.match.game)
        return replace(saved, match=replace(saved.match, undo=undo))
    return saved


def vet_part(part: object) -> None:
    match part:
        case Roster(players, _, teams, _, programme):
            _vet_ids(*players, *part.achievers, *(p for team in teams for p in team.players))
            if programme:
                _vet_programme(programme)
        case People(seated, others):
            require(len(part.by_id) == len(seated) + len(others))
            for person in part.by_id.values():
                require(person.seat in PLAYERS)


def vet_match(match: Match, library: Library) -> None:
    _vet_game(match.game, match)
    _vet_ids(*match.game.players)
    for entry in match.undo:
        vet_entry(entry, match)
    for later in match.redo:
        vet_entry(later, match)
    try:
        people = People(others=tuple(Person(p, PLAYERS[0]) for p in match.game.players))
        resumed = match.game.resume(StepContext(match.clock, match.rules, library, people))
        if not resumed.over:
            resumed.screen(DrawContext(match.clock, match.rules, library, people))
            resumed.answers(DrawContext(match.clock, match.rules, library, people))
    except Exception as error:
        raise Unreadable(f"a saved game cannot be resumed ({error!r})") from error


def vet_entry(entry: UndoEntry | RedoEntry, match: Match) -> None:
    _vet_game(entry.game, match)
    if isinstance(entry, RedoEntry):
        vet_entry(entry.undone, match)
        return
    rulings = (TIME_OUT, CORRECTION, END, *match.game.rulebook.rulings)
    require(any(ruling.name == entry.ruling for ruling in rulings))
    require(entry.about in match.game.players or (entry.about, entry.points) == (None, None))


def _vet_programme(programme: Programme) -> None:
    require({*programme.games, *(slot.game for slot in programme.run)} <= GAMES.keys())
    require(programme.played <= len(programme.run) and bool(programme.games))
    require(0 < programme.minutes <= LONGEST and programme.spent >= 0)
    require(all(r.sides and all(side.players for side in r.sides) for r in programme.results))


def _vet_ids(*ids: str) -> None:
    require(all(each.partition("@")[0] in PLAYERS for each in ids))


def _vet_game(game: Game, match: Match) -> None:
    require(
        type(game) is type(match.game)
        and game.phase in (*game.rulebook.phases, OVER)
        and any(each.name == game.format for each in game.rulebook.formats)
        and bool(game.sides)
        and all(side.players for side in game.sides)
        and len(set(game.players) & set(match.game.players)) == len(game.players)
        and {*game.away, *game.out, *(margin.player for margin in game.margins)}
        <= set(game.players)
        and game.owner in (None, *game.players)
    )
