"""The whole state of the box, in parts. Times are the box's own, except inside a match."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar

from pibuzz.core.buttons import HOST, PLAYERS
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.formats import Format
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.lineup import Side
from pibuzz.core.kit.prompt import Answer, Answers, Prompt
from pibuzz.core.kit.rulebook import Rulebook
from pibuzz.core.library import Library
from pibuzz.core.names.people import People
from pibuzz.core.settings import PHONE_BUZZERS, Settings
from pibuzz.core.text import Wording
from pibuzz.flow.appliance import Network, ReportStatus, Trouble
from pibuzz.flow.editions import NEWEST, Edition
from pibuzz.flow.match.state import Match, Play
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people.state import Evening, Phones, Roster
from pibuzz.flow.programme.state import EVENING, Programme
from pibuzz.games import GAMES

AnyContext = TypeVar("AnyContext", bound=Context)


@dataclass(frozen=True)
class Hardware:
    """What the box has, and how that stands. None of it is saved."""

    wired: tuple[str, ...] = PLAYERS  # the seats that have a pin or a USB key
    pads: tuple[str, ...] = ()  # those of them on a Buzz! handset that is plugged in
    party: bool = False  # it is a laptop, and those are only its keys
    usb_plugged: bool = False
    can_open_wifi: bool = False
    can_report: bool = False
    network: Network | None = None  # its own Wi-Fi, once that is open
    wifi_trouble: Trouble | None = None  # until someone has read it in the menu
    report: ReportStatus | None = None

    def has_a_button(self, seat: str) -> bool:
        return seat in self.wired and not self.party


@dataclass(frozen=True)
class Setup:
    game: str
    stage: str = "choose"  # or join, plan, format, resume, play, finale
    since: int = 0
    joined: tuple[str, ...] = ()
    format: str = ""
    teams: tuple[Side, ...] = ()  # as proposed, from the `format` stage on
    draft: Programme | None = None  # while it is a whole evening that is being set up
    rules: Mapping[str, object] = field(default_factory=dict)  # that fit the game into an evening
    minutes: int = 0  # about how long it then lasts
    step: int = 0  # of the finale
    until: int | None = None  # when that step ends

    @property
    def on_offer(self) -> str:
        return EVENING if self.draft else self.game


@dataclass(frozen=True)
class Speech:
    """What the box has said, and what waits for a quiet moment."""

    wordings: Mapping[str, int] = field(default_factory=dict)
    taught: tuple[str, ...] = ()
    latest_lessons: tuple[str, ...] = ()  # given in the present phase
    lessons_asked_for: bool = False  # in the menu, whatever the setting says
    notices: tuple[Wording, ...] = ()
    interrupt_at: int | None = None  # when to try them, or a phone's request, again
    invited_at: Mapping[str, int] = field(default_factory=dict)  # when each seat was told how


class Press(NamedTuple):
    time: int
    meaning: tuple[object, ...]


@dataclass(frozen=True)
class Asking:
    """Tells an answer from a late or repeated one."""

    prompts: int = 0  # put to the controls and the host
    phases: int = 0  # put to the players
    moves: Mapping[str, int] = field(default_factory=dict)  # made from each seat
    controls_deaf_until: int = 0
    latest: Mapping[str, Press] = field(default_factory=dict)  # by control, if it may be repeated
    undone_at: int | None = None
    may_hold: frozenset[str] = frozenset()  # buttons whose latest press can become a hold


Part = Hardware | Setup | Play | Evening | Phones | Menu | Speech | Asking


@dataclass(frozen=True, kw_only=True)
class BoxState:
    settings: Settings
    seed: int
    run: str = ""  # tells this start's matches, people and prompts from earlier ones
    edition: Edition = NEWEST
    settings_at_start: Settings = field(default_factory=Settings)

    setup: Setup
    evening: Evening
    menu: Menu | None = None
    play: Play = field(default_factory=Play)
    phones: Phones = field(default_factory=Phones)
    hardware: Hardware = field(default_factory=Hardware)
    speech: Speech = field(default_factory=Speech)
    asking: Asking = field(default_factory=Asking)

    def having(self, *parts: Part) -> Self:
        """With these parts in place of those of the same kind."""
        return replace(self, **{type(part).__name__.lower(): part for part in parts})  # type: ignore[arg-type]

    def noting(self, *notices: Wording) -> Self:
        """These are said once that disturbs nothing."""
        return self.having(replace(self.speech, notices=(*self.speech.notices, *notices)))

    @property
    def has_a_game_to_finish(self) -> bool:
        return bool(self.unfinished or self.play.parked)

    @property
    def stage(self) -> str:
        return self.setup.stage

    @property
    def people(self) -> People:
        return self.evening.people

    @property
    def roster(self) -> Roster:
        return self.evening.roster

    @property
    def programme(self) -> Programme | None:
        """The one that is under way, or whose finale is still showing."""
        programme = self.roster.programme
        return None if programme and programme.done and self.stage != "finale" else programme

    @property
    def match(self) -> Match | None:
        return self.play.match

    @property
    def rulebook(self) -> Rulebook:
        return GAMES[self.setup.game].rulebook

    @property
    def chosen_format(self) -> Format:
        """From the `format` stage on."""
        return self.rulebook.format(self.setup.format)

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    @property
    def in_play(self) -> Match | None:
        """The match, paused or not, unless it is still waiting to be resumed."""
        return self.match if self.stage == "play" else None

    @property
    def unfinished(self) -> Match | None:
        return self.match if self.match and not self.match.game.over else None

    @property
    def running(self) -> Game | None:
        """The game, if its time is passing."""
        return self.game if self.stage == "play" and self.menu is None else None

    @property
    def phase(self) -> str:
        if self.menu:
            return "menu"
        return self.running.phase if self.running else self.stage

    @property
    def moment(self) -> tuple[object, ...]:
        """Tells this phase of the running game from every other."""
        if (match := self.match) is None or not self.running:
            return ()
        return match.id, match.game.phase, match.game.since, match.game.turn

    @property
    def usable_seats(self) -> tuple[str, ...]:
        return PLAYERS if self.settings[PHONE_BUZZERS] else self.hardware.wired

    @property
    def on_phones(self) -> Collection[str]:
        """A player whose phone sleeps still plays on it, but nothing waits for such a host."""
        if not self.settings[PHONE_BUZZERS]:
            return ()
        held = self.phones.keys if self.phones.seen is None else self.phones.seen
        return set(held) - {HOST} if HOST in self.phones.dropped else held

    @property
    def cut_off(self) -> Collection[str]:
        return [seat for seat in self.phones.dropped if not self.hardware.has_a_button(seat)]

    @property
    def host_only_watches(self) -> bool:
        phones, key = self.phones, self.phones.keys.get(HOST)
        is_there = HOST not in phones.dropped and (phones.seen is None or HOST in phones.seen)
        if not (key and is_there and self.game):
            return False
        return key not in map(phones.keys.get, self.seats_of(self.game.present))

    def seats_of(self, players: Iterable[str]) -> tuple[str, ...]:
        """Leaves out those who have none."""
        seats = self.people.seats
        return tuple(seats[player] for player in players if player in seats)

    def game_time(self, now: int) -> int:
        return self.match.clock if self.match and not self.running else now - self.play.epoch

    def context(self, kind: type[AnyContext], now: int, library: Library) -> AnyContext:
        ctx = kind(now, self.settings, library, self.people)
        ctx.sides = self.game.sides if self.game else self.setup.teams * (self.stage == "format")
        ctx.on_phones, ctx.on_pads = self.on_phones, self.hardware.pads
        ctx.on_dead_phones, ctx.cut_off = self.phones.dropped, self.cut_off
        ctx.host_only_watches, ctx.a_phone_waits = self.host_only_watches, bool(self.phones.request)
        others = (
            f for key, f in self.roster.feats.items() if not self.match or key != self.match.id
        )
        ctx.feats = [feat for feats in others for feat in feats]
        return ctx

    def in_game(self, ctx: AnyContext) -> AnyContext:
        if (match := self.match) is None:
            return ctx
        settings = match.game.rulebook.in_force(self.settings.under(match.rules.given))
        return ctx.within(self.game_time(ctx.now), settings, match.game.sides)


BoxPrompt = Prompt[BoxState]
BoxAnswer = Answer[BoxState]
BoxAnswers = Answers[BoxState]
