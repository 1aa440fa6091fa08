"""Brings older saved JSON up to date. Each game's rulebook does the same for its own fields.

A migration spells its keys and values out. If it took them from the dataclasses, a later change to
those would silently change what old saves mean.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pibuzz.core.kit.game import Game
from pibuzz.core.kit.rulebook import CORRECTION, SavedFields
from pibuzz.flow.match.state import Match, RedoEntry, UndoEntry
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.state import Roster
from pibuzz.flow.saved import Saved
from pibuzz.games import GAMES
from pibuzz.store.rows import Part
from pibuzz.store.schema import FORMAT
from pibuzz.store.summary import Summary

# The fields that format 2 added, with the values that they take in a save of format 1.
_NEW_IN_SAVED: SavedFields = {
    "shelved": [],
    "roster": {"players": [], "wins": []},
    "taught": [],
    "practising": False,
}
_NEW_IN_MATCH: SavedFields = {"redo": [], "left": [], "names": {}}
_NEW_IN_UNDO: SavedFields = {"about": None, "points": None}  # early saves have no "about"
_NEW_IN_EVERY_GAME: SavedFields = {
    "away": [],
    "corrected": False,
    "run": ["", 0],
    "practice": False,
    "sudden_death": False,
}
# The phases of TextStory that end by scoring a ruling made before them.
_POINTS_PENDING = ("crossing", "colour", "shape")
_NOTHING_IN_FORMAT_1: SavedFields = {"match": None, "played": [], "seats": {}}


def _saved_to_2(old: SavedFields) -> SavedFields:
    new = {**_NOTHING_IN_FORMAT_1, **old, **_NEW_IN_SAVED}
    return {**new, "match": new["match"] and _match_to_2(new["match"])}


def _match_to_2(old: SavedFields) -> SavedFields:
    return {**_holder_to_2(old), "undo": [*map(_undo_to_2, old["undo"])], **_NEW_IN_MATCH}


def _undo_to_2(old: SavedFields) -> SavedFields:
    return {**_NEW_IN_UNDO, **_holder_to_2(old)}


def _holder_to_2(old: SavedFields) -> SavedFields:
    """Format 1 kept a game under the key "play", and its scores apart from its sides."""
    holder = dict(old)
    game = dict(holder.pop("play"))
    game["rulebook"] = game.pop("game")
    sides = zip(game["sides"], game.pop("scores"), strict=True)
    game["sides"] = [{"buttons": buttons, "score": score} for buttons, score in sides]
    return {**holder, "game": _by_its_rulebook({**game, **_NEW_IN_EVERY_GAME}, 2)}


def _by_its_rulebook(game: SavedFields, number: int) -> SavedFields:
    return GAMES[game["rulebook"]].rulebook.migrations.get(number, dict)(game)


def _saved_to_3(old: SavedFields) -> SavedFields:
    match, shelved = old["match"] and _match_to_3(old["match"]), [*map(_match_to_3, old["shelved"])]
    new = {**old, "match": match, "shelved": shelved, "roster": _roster_to_3(old["roster"])}
    return {**new, "people": {"seated": [], "others": []}, "doubts": []}


def _roster_to_3(old: SavedFields) -> SavedFields:
    wins = [{"match": w["match"], "player": _id(w["button"], w["name"])} for w in old["wins"]]
    return {**old, "players": [_id(seat, "") for seat in old["players"]], "wins": wins, "teams": []}


def _match_to_3(old: SavedFields) -> SavedFields:
    """Its rules were not kept, so it takes those that are in force when it is first loaded."""
    new = {**_holder_to_3(old), "rules": {}}
    new |= {"undo": [*map(_holder_to_3, old["undo"])], "redo": [*map(_redo_to_3, old["redo"])]}
    names = new.pop("names")
    seats = (seat for side in new["game"]["sides"] for seat in side["players"])
    return recast(new, {seat: _id(seat, names.get(seat, "")) for seat in seats})


def _redo_to_3(old: SavedFields) -> SavedFields:
    return {**_holder_to_3(old), "undone": _holder_to_3(old["undone"])}


def _holder_to_3(old: SavedFields) -> SavedFields:
    game = old["game"]
    sides = [{"players": s["buttons"], "score": s["score"], "name": ""} for s in game["sides"]]
    return {**old, "game": _by_its_rulebook({**game, "sides": sides}, 3)}


def _summary_to_3(old: SavedFields) -> SavedFields:
    sides = [{**side, "people": [""] * len(side["names"]), "team": ""} for side in old["sides"]]
    return {**old, "sides": sides, "answers": [], "players": []}


def _roster_to_4(old: SavedFields) -> SavedFields:
    return {**old, "feats": {}, "programme": None}


def _id(seat: str, name: str) -> str:
    """Format 2 knew a player by button and name. `adoption` finds who that is today."""
    return f"{seat}@:{name}"


# What makes each format from the one before, for each kind of text. A kind that is left out did
# not change. Never edit the entry of a released format.
MIGRATIONS: Mapping[int, Mapping[object, Callable[[SavedFields], SavedFields]]] = {
    2: {Saved: _saved_to_2, Match: _match_to_2, UndoEntry: _undo_to_2},
    3: {
        Saved: _saved_to_3,
        Match: _match_to_3,
        UndoEntry: _holder_to_3,
        RedoEntry: _redo_to_3,
        Summary: _summary_to_3,
        Part[Roster]: lambda old: {**old, "value": _roster_to_3(old["value"])},
    },
    4: {
        Saved: lambda old: {**old, "roster": _roster_to_4(old["roster"])},
        Part[Roster]: lambda old: {**old, "value": _roster_to_4(old["value"])},
    },
}


def upgraded(fields: SavedFields, kind: type, version: int) -> SavedFields:
    for number in range(version + 1, FORMAT + 1):
        fields = MIGRATIONS[number].get(kind, dict)(fields)
    return fields


def with_points_of_corrections(
    undo: Sequence[UndoEntry | None], present: Game
) -> tuple[UndoEntry, ...]:
    """Format 1 kept only the game before a correction, so its points must be worked out.

    None stands for an entry that was lost. Where the points cannot be known, the correction stays
    as it was, and is undone by going back to its snapshot.
    """
    following = [*(entry.game if entry else None for entry in undo[1:]), present]
    pairs = zip(undo, following, strict=False)
    return tuple(_with_points(entry, after) if after else entry for entry, after in pairs if entry)


def _with_points(entry: UndoEntry, after: Game) -> UndoEntry:
    before = entry.game
    if entry.ruling != CORRECTION.name or _scored_between(before, after):
        return entry
    gains = {s.players[0]: after.side_of(s.players[0]).score - s.score for s in before.sides}
    changed = [player for player, points in gains.items() if points]
    if len(changed) != 1:
        return entry
    return replace(entry, about=changed[0], points=gains[changed[0]])


def _scored_between(before: Game, after: Game) -> bool:
    pending = _POINTS_PENDING
    return before.phase in pending and (after.phase not in pending or after.turn != before.turn)
