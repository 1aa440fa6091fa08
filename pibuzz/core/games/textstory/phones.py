"""The poser's moves on a phone, and what each page may see of the tiles."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from pibuzz.core import values
from pibuzz.core.chance import chance
from pibuzz.core.games.textstory import board
from pibuzz.core.games.textstory.board import Word
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.words import Refused

State = TypeVar("State", bound=TextStoryState)


def deal(play: State) -> State:
    count = play.tiles or 0
    return replace(play, rack=play.pouch[:count], pouch=play.pouch[count:])


def swap(play: State, details: Sequence[object]) -> State:
    """Draws before putting back, so that a swap gives other tiles while the pouch has any."""
    places = _places(play, details)
    supply = [*play.pouch, *(play.rack[place] for place in places)]
    rack = list(play.rack)
    for place in places:
        rack[place] = supply.pop(0)
    chance(play.seed, "swap", play.turn, play.swaps).shuffle(supply)
    return replace(play, rack=tuple(rack), pouch=tuple(supply), swaps=play.swaps + 1)


def order(play: State, details: Sequence[object]) -> State:
    places = _places(play, details)
    if len(places) != len(play.rack):
        raise Refused("Name each tile of the rack once, by its place.")
    return replace(play, rack=tuple(play.rack[place] for place in places))


def lay(play: State, details: Sequence[object]) -> State:
    if len(details) != 3:
        raise Refused("Give a row, a column, and across or down.")
    row, column = map(values.whole(1, board.SIZE), details[:2])
    word = Word(play.rack, row, column, values.one_of("across", "down")(details[2]) == "across")
    return replace(play, laid=word, bonuses=board.crossings(word, play.board))


def keep_word(play: State) -> State:
    if play.laid is None:
        return play
    return replace(play, board=(*play.board, play.laid), laid=None, rack=())


def return_tiles(play: State) -> State:
    pouch = [*play.pouch, *play.rack]
    chance(play.seed, "return", play.turn).shuffle(pouch)
    return replace(play, pouch=tuple(pouch), rack=(), laid=None)


def shown_to(play: TextStoryState, buttons: Collection[str]) -> dict[str, object]:
    if not play.on_phones:
        return {}
    found = [
        {"row": row, "column": column, "across": word.across, **tile._asdict()}
        for word in play.board
        for (row, column), tile in word.cells()
    ]
    hidden = [{"row": r, "column": c} for (r, c), _ in play.laid.cells()] if play.laid else []
    shown: dict[str, object] = {"board": {"size": board.SIZE, "tiles": found, "hidden": hidden}}
    if play.owner in buttons and play.rack:
        tiles = [tile._asdict() for tile in play.rack]
        shown["rack"] = {"seat": play.owner, "tiles": tiles, "movable": play.phase == "compose"}
    return shown


def _places(play: TextStoryState, details: Sequence[object]) -> list[int]:
    places = [values.whole(1, len(play.rack))(detail) - 1 for detail in details]
    if not places or len(set(places)) != len(places):
        raise Refused("Name each tile of the rack once, by its place.")
    return places
