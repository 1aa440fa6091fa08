"""What the rules are given besides their state: the time, the settings and people's names."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Self

from pibuzz.core.buttons import HOST, MENU, NO, PLAYERS, YES
from pibuzz.core.cues import Cues, Cut, DeviceRequest, Say, Sound
from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.lessons import Guide, Lessons
from pibuzz.core.kit.lineup import Side
from pibuzz.core.kit.rulebook import Ruling
from pibuzz.core.kit.tones import CHIRPS, Tone
from pibuzz.core.library import Library
from pibuzz.core.names.people import People
from pibuzz.core.names.table import called, team_name
from pibuzz.core.settings import CHATTY, LANGUAGE, TALK, TERSE, Settings
from pibuzz.core.text import ENGLISH, Joined, Name, Text, Wording, Words, listing, phrase
from pibuzz.core.units import SECOND, earliest
from pibuzz.core.variety import Variety

_CONTROL_NAMES = {YES: Text("Yes"), NO: Text("No"), MENU: Text("Menu")}
_NOBODY = People()
LARGEST_TEAM_LISTED, LONGEST_LIST = 3, 4


class Context:
    address = ""  # where phones find the page, if it is being served
    sides: Sequence[Side] = ()  # so that a team can go by its name
    # The seats, the host's among them, that are played from a phone. It has no menu button, and
    # cannot hold one down, so an instruction must ask for neither.
    on_phones: Collection[str] = ()
    on_dead_phones: Collection[str] = ()  # the seats whose phone has stopped answering
    cut_off: Collection[str] = ()  # those of them that have no button either, and so cannot slap
    on_pads: Collection[str] = ()  # the seats that have four coloured buttons too
    host_only_watches = False  # their phone is there, and holds no seat in the game
    a_phone_waits = False  # for the box to show its request for a seat
    feats: Sequence[Feat] = ()  # of tonight's other games, oldest first

    def __init__(
        self, now: int, settings: Settings, library: Library, people: People = _NOBODY
    ) -> None:
        self.now, self.settings, self.library, self.people = now, settings, library, people

    @property
    def words(self) -> Words:
        return self.library.words.get(self.settings[LANGUAGE], ENGLISH)

    @property
    def phone_address(self) -> str:
        """For a QR code. Empty if no phone could open it."""
        is_local = not self.address or self.address.startswith("http://127.")
        return "" if is_local else f"{self.address}/phone"

    @property
    def host_has_a_phone(self) -> bool:
        return HOST in self.on_phones

    @property
    def terse(self) -> bool:
        return self.settings[TALK] == TERSE

    @property
    def chatty(self) -> bool:
        return self.settings[TALK] == CHATTY

    def within(self, now: int, settings: Settings, sides: Sequence[Side]) -> Self:
        """As a game sees it: on its own clock, and with its own rules and teams."""
        inner = copy(self)
        inner.now, inner.settings, inner.sides = now, settings, sides
        return inner

    def name(self, player: str | None) -> Name:
        return called(self.people, self.words)[player or ""]

    def names(self, players: Iterable[str]) -> Wording:
        """As a sentence lists them. It stays short, however many they are."""
        return listing(self._briefly(players, LARGEST_TEAM_LISTED, phrase("{name} and company")))

    def own_names(self, players: Iterable[str]) -> Wording:
        """As `names`, for what is each person's own, and not their team's."""
        return self.within(self.now, self.settings, sides=()).names(players)

    def team(self, players: Iterable[str]) -> Wording:
        """As a scoreboard lists them."""
        listed = LARGEST_TEAM_LISTED if len(self.sides) < LONGEST_LIST else 2
        return Joined(*self._briefly(players, listed, phrase("{name} & co")), by=" + ")

    def is_a_named_team(self, players: Sequence[str]) -> bool:
        """Its name may be singular or plural, so no verb can safely follow it."""
        return any(side.name and players[0] in side.players for side in self.sides)

    def button_name(self, button: str) -> Wording:
        return self.name(self.people.at(button).id) if button in PLAYERS else _CONTROL_NAMES[button]

    def _briefly(self, players: Iterable[str], most: int, large_team: str) -> list[Wording]:
        side_of = {player: side for side in self.sides for player in side.players}
        groups: dict[Side, list[str]] = {}
        for player in players:
            groups.setdefault(side_of.get(player) or Side((player,)), []).append(player)
        found: list[Wording] = []
        for side, group in groups.items():
            if side.name:
                found.append(team_name(side.name, self.name(group[0])))
            elif len(group) > most:
                found.append(Text(large_team, name=self.name(group[0])))
            else:
                found += map(self.name, group)
        if len(found) <= LONGEST_LIST:
            return found
        return [*found[: LONGEST_LIST - 1], Text("{n} others", n=len(found) - LONGEST_LIST + 1)]


class StepContext(Context):
    """For making one step. It collects the step's sounds, and whether the step was a ruling."""

    played: Sequence[str] = ()  # what earlier games on this box have used, oldest first
    details: Sequence[object] = ()  # what came with a phone's move
    pressed_ago: int = 0  # how long before `now` the press was made, if it came late
    ruling: Ruling | None = None
    ruled_about: str | None = None
    resuming = False

    def __init__(self, now: int, settings: Settings, library: Library, people: People) -> None:
        super().__init__(now, settings, library, people)
        self.cues, self.variety, self.lessons = Cues(), Variety({}), Lessons()
        self.requests: list[DeviceRequest] = []

    def rehearsal(self) -> Self:
        """For trying an effect out, with nothing said."""
        silent = copy(self)
        silent.cues, silent.variety = Cues(), Variety({})
        return silent

    def say(self, template: str, /, **values: object) -> None:
        """Speaks after whatever is being said."""
        self.speak(Text(template, **values))

    def one_of(self, templates: Sequence[str], /, **values: object) -> Text:
        """One of the wordings of a line, each in its turn."""
        return Text(self.variety.pick(templates[0], templates), **values)

    def say_one_of(self, templates: Sequence[str], /, **values: object) -> None:
        self.speak(self.one_of(templates, **values))

    @property
    def teaching(self) -> bool:
        return bool(self.lessons.course)

    def teach(self, lesson: str) -> bool:
        """True if this lesson is due, and the caller must then give it."""
        return self.lessons.take(lesson, self.resuming)

    def explain(self, guide: Guide) -> None:
        """Gives the idea and the example, which the TV follows with pictures."""
        for step, line in (*((0, each) for each in guide.idea), *enumerate(guide.example, 1)):
            self.cues.items.append(Say(self.words.line(line), example=step))

    def speak_all(self, lines: Iterable[Wording]) -> None:
        for line in lines:
            self.speak(line)

    def speak(self, line: Wording, after: int = 0, language: str = "") -> None:
        """`language` is for a text from a file, which may not be in the box's."""
        self.cues.items.append(Say(self.words.line(line), after, language=language))

    def squeeze(self, line: Wording, within: int) -> None:
        """Speaks faster if long names would make it last longer, unless the box is chatty."""
        self.cues.items.append(Say(self.words.line(line), within=None if self.chatty else within))

    def beat(
        self, line: Wording, after: int, *, within: int | None = None, stand_in: Tone | None = None
    ) -> None:
        """Speaks at exactly this delay."""
        self.cues.items.append(Say(self.words.line(line), after, True, within, stand_in))

    def sound(self, tone: Tone, after: int = 0) -> None:
        self.cues.items.append(Sound(tone, after))

    def chirp(self, player: str) -> None:
        seat = self.people.by_id[player].seat
        self.cues.items.append(Sound(CHIRPS[seat], button=seat))

    def hush(self) -> None:
        """Stops everything that earlier steps asked to be played."""
        self.cues.cut = Cut.EVERYTHING

    def cancel_scheduled(self) -> None:
        """Drops what earlier steps asked for and is not yet due."""
        self.cues.cut = max(self.cues.cut, Cut.SCHEDULED)

    def rule(self, ruling: Ruling, about: str | None = None) -> None:
        """Makes this step undoable. `about` is the player concerned, if it is not the owner."""
        self.ruling, self.ruled_about = ruling, about


class DrawContext(Context):
    """For working out what is shown. Ask it about the time, rather than reading `now`: it notes
    in `changes_at` when an answer will change, and the box draws again then."""

    changes_at: int | None = None
    address_by_name = ""  # as `address`, if the box also answers at a .local name

    def within(self, now: int, settings: Settings, sides: Sequence[Side]) -> Self:
        inner = super().within(now, settings, sides)
        inner.changes_at = None  # it counts on another clock
        return inner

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
