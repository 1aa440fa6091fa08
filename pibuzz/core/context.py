"""What the rules are given besides their state: a `Moment` to act in, or a `Look` to draw with."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from pibuzz.core.cues import Cues, Cut, Say, Sound
from pibuzz.core.library import Deck, Library
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, SAY_AS, Settings
from pibuzz.core.units import SECOND, earliest
from pibuzz.core.words import COLOURS, ENGLISH, Words


class Ruling(StrEnum):
    """What can be undone. The values are stored."""

    VERDICT = "verdict"
    BOO = "boo"
    REFUSED_HINT = "refused_hint"
    FINDER = "finder"
    PENALTY = "penalty"
    TIME_OUT = "time_out"
    SKIP = "skip"
    CORRECTION = "correction"
    END = "end"


class Context:
    def __init__(self, now: int, settings: Settings, library: Library) -> None:
        self.now = now
        self.settings = settings
        self.library = library

    @property
    def words(self) -> Words:
        return self.library.words.get(self.settings[LANGUAGE], ENGLISH)

    @property
    def deck(self) -> Deck:
        return self.library.deck(self.settings[DECK], self.words.language)

    def tr(self, text: str, /, **values: object) -> str:
        return self.words.tr(text, **values)

    def trn(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        return self.words.trn(singular, plural, n, **values)

    def name(self, button: str) -> str:
        return self.settings[NAMES[button]] or self.tr(COLOURS[button])

    def names(self, buttons: Iterable[str]) -> str:
        return self.words.listing([self.name(button) for button in buttons])


class StepContext(Context):
    """One step. It collects the step's sounds, and whether the step was a ruling."""

    def __init__(
        self, now: int, settings: Settings, library: Library, played: Sequence[str] = ()
    ) -> None:
        super().__init__(now, settings, library)
        self.played = played  # themes played on this box, oldest first
        self.cues = Cues()
        self.ruling: Ruling | None = None
        self.ruled_about: str | None = None
        self.resuming = False

    def at(self, now: int) -> "StepContext":
        """The same step on another clock."""
        other = StepContext(now, self.settings, self.library, self.played)
        other.cues = self.cues
        return other

    def name(self, button: str) -> str:
        return self.settings[SAY_AS[button]] or super().name(button)

    def say(self, text: str, /, **values: object) -> None:
        """Translates `text`, and speaks it after whatever is being said."""
        self.speak(self.tr(text, **values))

    def speak(self, text: str, after: int = 0) -> None:
        self.cues.items.append(Say(text, after))

    def beat(
        self, text: str, after: int, *, within: int | None = None, stand_in: str | None = None
    ) -> None:
        """Speaks at exactly this delay."""
        self.cues.items.append(Say(text, after, True, within, stand_in))

    def sound(self, name: str, after: int = 0) -> None:
        self.cues.items.append(Sound(name, after))

    def chirp(self, button: str) -> None:
        self.cues.items.append(Sound("chirp", button=button))

    def hush(self) -> None:
        self.cues.cut = Cut.EVERYTHING

    def cancel_scheduled(self) -> None:
        self.cues.cut = max(self.cues.cut, Cut.SCHEDULED)

    def rule(self, ruling: Ruling, about: str | None = None) -> None:
        """`about` is the button concerned, if it is not the one that holds the hand."""
        self.ruling, self.ruled_about = ruling, about


class DrawContext(Context):
    """One glance. Ask it about the time, and it learns when the answers will change."""

    changes_at: int | None = None

    def before(self, time: int) -> bool:
        if self.now < time:
            self.changes_at = earliest(self.changes_at, time)
        return self.now < time

    def seconds_until(self, time: int) -> int:
        left = max(0, -((self.now - time) // SECOND))
        if left:
            self.before(time - (left - 1) * SECOND)
        return left

    def cycle(self, since: int, period: int, length: int) -> int:
        """Counts from 0 to `length` - 1 and round again, one step each `period`."""
        steps = (self.now - since) // period
        self.before(since + (steps + 1) * period)
        return steps % length
