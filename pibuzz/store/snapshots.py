"""Games as JSON. A game's field names are part of the store's format: add fields with defaults."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from pibuzz.core.buttons import PLAYERS
<<<<<<< HEAD
from pibuzz.core.context import DrawContext, StepContext
from pibuzz.core.flow.state import Match, UndoEntry
=======
from pibuzz.core.context import DrawContext, StepContext
from pibuzz.core.flow.state import Match, Snapshot
>>>>>>> 792bcf4 (Let damage cost a row, and write nothing before a load)
from pibuzz.core.game import OVER, Game
from pibuzz.core.games import GAMES
from pibuzz.core.library import Library
from pibuzz.core.settings import Settings

T = TypeVar("T")


class Unreadable(Exception):
    """Stored text that is not what was written."""


def dumps(value: object) -> str:
    text = json.dumps(_converter().unstructure(value), ensure_ascii=False, separators=(",", ":"))
    return text.encode().decode()  # half a character fails here, and not midway through a save


def loads(text: str, kind: type[T]) -> T:
    try:
        return _converter().structure(json.loads(text), kind)
    except (cattrs.BaseValidationError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise Unreadable(f"a saved game cannot be read ({type(error).__name__})") from error


def vet(match: Match, library: Library) -> None:
    """Tries the game out, so that a snapshot that would crash the box is never resumed."""
    for game in (match.game, *(snapshot.game for snapshot in match.undo)):
        if not _is_coherent(game) or type(game) is not type(match.game):
            raise Unreadable("a saved game contradicts itself")
    try:
        resumed = match.game.resume(StepContext(match.clock, Settings(), library))
        resumed.screen(DrawContext(match.clock, Settings(), library))
    except Exception as error:
        raise Unreadable(f"a saved game cannot be resumed ({error!r})") from error


def _is_coherent(game: Game) -> bool:
    return (
        game.phase in (*game.rulebook.phases, OVER)
        and any(f.name == game.format for f in game.rulebook.formats)
        and len(game.scores) == len(game.sides)
        and len(set(game.buttons) & set(PLAYERS)) == len(game.buttons)
        and game.owner in (None, *game.buttons)
    )


def _exactly(kind: type) -> Callable[[object, object], object]:
    def check(value: object, _: object) -> object:
        if type(value) is not kind:
            raise TypeError(f"{value!r} is no {kind.__name__}")
        return value

    return check


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly(kind))

    def tagged(game: Game) -> dict[str, Any]:
        return {"game": game.rulebook.name, **converter.unstructure(game, type(game))}

    def untagged(fields: dict[str, Any], _: object) -> Game:
        return converter.structure(fields, GAMES[fields["game"]])

    converter.register_unstructure_hook_func(lambda kind: kind is Game, tagged)
    converter.register_structure_hook_func(lambda kind: kind is Game, untagged)
    for holder in (UndoEntry, Match):
        name = cattrs.override(rename="play")
        converter.register_structure_hook(
            holder, make_dict_structure_fn(holder, converter, game=name)
        )
        converter.register_unstructure_hook(
            holder, make_dict_unstructure_fn(holder, converter, game=name)
        )
    return converter
