"""What a game declares about itself, so that nothing outside it has to name it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pibuzz.core.kit.awards import Award
from pibuzz.core.kit.formats import Format
from pibuzz.core.kit.tones import Tone
from pibuzz.core.rows import Parser
from pibuzz.core.settings import Setting, Settings
from pibuzz.core.text import phrase
from pibuzz.core.units import SECOND

THROUGHOUT = 10**9 * SECOND

SKIP_ACTION = "skip"  # among the actions of a game, the one that gives up the present turn

SavedFields = dict[str, Any]  # as JSON has them


class Ruling(NamedTuple):
    """A decision that can be undone."""

    name: str  # as it is saved
    label: str  # completes "Undo …". {name} stands for the player concerned.


class Length(NamedTuple):
    """A way to fit a game into an evening."""

    minutes: float  # an estimate, with the talk between turns
    rules: Mapping[Setting[Any], object]  # the house rules that make it so


TIME_OUT = Ruling("time_out", phrase("the time-out"))
CORRECTION = Ruling("correction", phrase("the score correction for {name}"))
VERDICT = Ruling("verdict", phrase("the verdict on {name}"))
END = Ruling("end", phrase("ending the game"))


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    name: str
    title: str
    picture: str
    formats: tuple[Format, ...]
    phases: tuple[str, ...]
    between_turns: tuple[str, ...]  # the phases in which people may come and go
    house_rules: tuple[Setting[Any], ...]
    rulings: tuple[Ruling, ...]
    on_the_box: tuple[Setting[Any], ...] = ()  # up to six house rules for the menu, likeliest first
    presets: Mapping[Setting[bool], Mapping[Setting[Any], object]] = field(default_factory=dict)
    tiebreak: Setting[bool] | None = None  # the house rule for `Game.play_off`
    verdict: str = ""  # the phase whose yes or no is a `VERDICT`, which can be put to a vote
    tones: tuple[Tone, ...] = ()  # its own, so that they are computed before they are due
    facts: tuple[str, ...] = ()  # fields that scripts can `expect`, besides the common ones
    restarting: tuple[str, ...] = ()  # phases that start again on resuming
    silent: Mapping[str, int] = field(default_factory=dict)  # how long notices wait, by phase
    racing: tuple[str, ...] = ()  # phases in which every slap counts
    timed: bool = False  # it times each slap from a cue, so their order does not matter
    correction: int = 1  # the points of one press in "Correct a score"
    parser: Parser | None = None  # makes its deck from the rows of a file
    # For a format and a number of people. With none, an evening does not propose that by itself.
    lengths: Callable[[str, int], Sequence[Length]] = lambda format, people: ()
    awards: tuple[Award, ...] = ()  # for its `Game.feats`
    join_advice: str = ""
    no_partner_advice: str = ""  # said to {name}, who is alone in a team
    language_advice: str = ""  # said when the language changes in a game
    # By the store's format number: what makes the game's saved fields from those of the one before.
    migrations: Mapping[int, Callable[[SavedFields], SavedFields]] = field(default_factory=dict)

    def format(self, name: str) -> Format:
        return {each.name: each for each in self.formats}[name]

    def in_force(self, settings: Settings) -> Settings:
        """A preset that is on comes before the rules that it stands for."""
        for preset, values in self.presets.items():
            if settings[preset]:
                settings = settings.under({rule.key: value for rule, value in values.items()})
        return settings

    def ruling(self, name: str) -> Ruling:
        return {each.name: each for each in (TIME_OUT, CORRECTION, END, *self.rulings)}[name]
