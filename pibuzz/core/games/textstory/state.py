"""The state of a game of TextStory, and its timings."""

from dataclasses import dataclass

from pibuzz.core.game import Game
from pibuzz.core.games.textstory.board import Tile, Word
from pibuzz.core.games.textstory.rulebook import PHONES, RULEBOOK, WORD_POINTS
from pibuzz.core.units import SECOND

ANNOUNCEMENT = 3 * SECOND
AFTER_THE_HORN = 2 * SECOND
DOUBLE_SLAP = 1 * SECOND


@dataclass(frozen=True, kw_only=True)
class TextStoryState(Game):
    rulebook = RULEBOOK

    first: int = 0  # the first poser's place in joining order
    turns: int = 0  # 0 for no limit
    bag: int | None = None  # tiles not in a found word; None on paper
    words_found: int = 0
    tiles: int | None = None
    card: str | None = None
    finder: str | None = None
    bonuses: tuple[int, ...] = ()
    same_colour: bool = False
    change: int = 0  # what this turn did to the poser's score
    perform_left: int = 0
    perform_span: int = 0

    # On phones, `bag` counts the pouch and the rack.
    pouch: tuple[Tile, ...] = ()
    rack: tuple[Tile, ...] = ()
    swaps: int = 0
    laid: Word | None = None  # the rack, face down
    board: tuple[Word, ...] = ()

    @property
    def on_phones(self) -> bool:
        return self.format == PHONES

    @property
    def poser(self) -> str:
        return self.buttons[(self.first + self.turn - 1) % len(self.buttons)]

    @property
    def points(self) -> int:
        return WORD_POINTS[self.tiles or 0] + sum(self.bonuses)
