"""The whole state of the box. Times are the box's own, except inside a match."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pibuzz.core.context import Ruling
from pibuzz.core.game import Format, Game, Rulebook
from pibuzz.core.games import GAMES
from pibuzz.core.settings import Settings

FIRST_GAME = next(iter(GAMES))
HOST = "host"


@dataclass(frozen=True)
class Snapshot:
    """A game as it stood just before a ruling."""

    ruling: Ruling
    game: Game
    clock: int
    about: str | None = None  # the button concerned, if not the owner


@dataclass(frozen=True)
class Match:
    id: str
    game: Game
    clock: int = 0  # game time at the latest change, or when the game was frozen
    undo: tuple[Snapshot, ...] = ()


@dataclass(frozen=True)
class Menu:
    item: str
    opened_at: int | None = None  # when the item was taken, if it has more to show or ask
    step: int = 0
    buttons: tuple[str, ...] = ()  # pressed since then


@dataclass(frozen=True)
class Request:
    """A phone asks for a seat, or to be the host."""

    seat: str
    code: int  # shown on both the phone and the box
    key: str  # identifies the phone without being its secret
    shown: bool = False


@dataclass(frozen=True, kw_only=True)
class BoxState:
    settings: Settings
    seed: int
    run: str = ""  # tells this start's matches from earlier ones
    matches_started: int = 0
    stage: str = "choose"  # or join, format, resume, play
    since: int = 0
    game_name: str = FIRST_GAME
    joined: tuple[str, ...] = ()
    format: str = ""
    match: Match | None = None
    epoch: int = 0  # when game time was 0, had the game never been frozen
    menu: Menu | None = None
    controls_deaf_until: int = 0
    played: tuple[str, ...] = ()  # themes, oldest first
    notices: tuple[str, ...] = ()  # to speak once the game allows
    request: Request | None = None
    seats: Mapping[str, str] = field(default_factory=dict)  # the key of each seat's phone

    @property
    def rulebook(self) -> Rulebook:
        return GAMES[self.game_name].rulebook

    @property
    def chosen_format(self) -> Format:
        """From the `format` stage on."""
        return next(each for each in self.rulebook.formats if each.name == self.format)

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    @property
    def running(self) -> Game | None:
        """The game, if its time is passing."""
        return self.game if self.stage == "play" and self.menu is None else None

    @property
    def phase(self) -> str:
        if self.menu:
            return "menu"
        return self.running.phase if self.running else self.stage

    def game_time(self, now: int) -> int:
        return self.match.clock if self.match and not self.running else now - self.epoch
