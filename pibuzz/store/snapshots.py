"""Games as JSON. A game's field names are part of the store's format: add fields with defaults."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import cattrs

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.games import GAMES
from pibuzz.core.library import Library
from pibuzz.core.play import OVER, Play
from pibuzz.core.scene import Look, Moment
from pibuzz.core.settings import Settings
from pibuzz.core.table.state import Match

T = TypeVar("T")


class Unreadable(Exception):
    """Stored text that is not what was written."""


def dumps(value: object) -> str:
    return json.dumps(_converter().unstructure(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str, kind: type[T]) -> T:
    try:
        return _converter().structure(json.loads(text), kind)
    except (cattrs.BaseValidationError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise Unreadable(f"a saved game cannot be read ({type(error).__name__})") from error


def vet(match: Match, library: Library) -> None:
    """Tries the game out, so that a snapshot that would crash the box is never resumed."""
    for play in (match.play, *(snapshot.play for snapshot in match.undo)):
        if not _is_coherent(play) or type(play) is not type(match.play):
            raise Unreadable("a saved game contradicts itself")
    try:
        resumed = match.play.resume(Moment(match.clock, Settings(), library))
        resumed.screen(Look(match.clock, Settings(), library))
    except Exception as error:
        raise Unreadable(f"a saved game cannot be resumed ({error!r})") from error


def _is_coherent(play: Play) -> bool:
    return (
        play.phase in (*play.rulebook.phases, OVER)
        and any(
            f.name == play.format and len(play.buttons) in f.buttons for f in play.rulebook.formats
        )
        and len(play.scores) == len(play.sides)
        and len(set(play.buttons) & set(PLAYERS)) == len(play.buttons)
        and play.owner in (None, *play.buttons)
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

    def tagged(play: Play) -> dict[str, Any]:
        return {"game": play.rulebook.name, **converter.unstructure(play, type(play))}

    def untagged(fields: dict[str, Any], _: object) -> Play:
        return converter.structure(fields, GAMES[fields["game"]])

    converter.register_unstructure_hook_func(lambda kind: kind is Play, tagged)
    converter.register_structure_hook_func(lambda kind: kind is Play, untagged)
    return converter
