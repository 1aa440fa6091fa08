"""Settings are declared by the code that uses them, and go by their dotted key everywhere."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, cast

from pibuzz.core import validators
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.library import KIDS, Library
from pibuzz.core.text import Refused, Text, Wording, phrase
from pibuzz.core.validators import flag, number, whole

T = TypeVar("T")
Choices = Sequence[T] | Callable[[Library], Sequence[T]]


@dataclass(frozen=True)
class Setting(Generic[T]):
    key: str
    default: T
    reader: Callable[[object], T]
    label: str = ""  # if it has a dial, to be changed from the menu or the host's phone
    choices: Choices[T] = ()
    unit: Callable[[T], Wording] = str
    nothing: Text | None = None  # how 0 or "" is put
    in_play: bool = False  # a house rule also changes the game in play, and not only the next
    formerly: T | None = None  # the default that older stores were written with, if it was another
    gives_way_to: tuple[str, ...] = ()  # where one of these is set, that former default holds

    def with_dial(self, label: str, choices: Choices[T], **how: Any) -> Self:
        return replace(self, label=label, choices=choices, **how)

    def describe(self, value: T) -> Wording:
        return self.nothing if self.nothing and not value else self.unit(value)

    def read(self, value: object) -> T:
        try:
            return self.reader(value)
        except Refused as cause:
            raise Refused("{where}: {cause}", where=self.key, cause=cause) from None

    def options(self, library: Library) -> list[T]:
        """What its dial turns through."""
        return list(self.choices(library) if callable(self.choices) else self.choices)


@dataclass(frozen=True)
class Settings:
    """Checked values by key. What is absent has its default."""

    given: Mapping[str, Any] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)  # those of an older edition

    def __getitem__(self, setting: Setting[T]) -> T:
        default = self.defaults.get(setting.key, setting.default)
        if any(map(self.given.get, setting.gives_way_to)):
            default = setting.formerly
        return cast(T, self.given.get(setting.key, default))

    def changed(self, setting: Setting[T], value: T) -> "Settings":
        return self.under({setting.key: value})

    def under(self, given: Mapping[str, Any]) -> "Settings":
        return Settings({**self.given, **given}, self.defaults)


def wait(key: str, length: int) -> Setting[int]:
    """A time that scripts rely on. Nobody can set it, but an older edition may have its own."""
    return Setting(key, length, whole(length, length))


def by_key(*settings: Setting[Any]) -> dict[str, Setting[Any]]:
    return {setting.key: setting for setting in settings}


def switch(key: str, label: str, in_play: bool = True) -> Setting[bool]:
    """A house rule that is off unless it is turned on."""
    rule = Setting(key, False, flag)
    return rule.with_dial(
        label, (False, True), unit=lambda _: Text("on"), nothing=Text("off"), in_play=in_play
    )


def sudden_death(key: str) -> Setting[bool]:
    return switch(key, phrase("Sudden death"))


def _teach(value: object) -> str:
    if isinstance(value, bool):
        return "first" if value else "never"
    return validators.one_of(*_TEACHING)(value)


def _language(value: object) -> str:
    code = re.split(r"[-_.@]", validators.text(40)(value).lower())[0]
    names = {"french": "fr", "français": "fr", "francais": "fr", "english": "en", "anglais": "en"}
    return names.get(code, code)


def _deck(value: object) -> str:
    if isinstance(value, str) and validators.has_controls(value.strip()):  # "C:\themes\noel.txt"
        raise Refused("in a path, write / in place of a backslash")
    return validators.text(250)(value)


_TEACHING = {
    "first": phrase("in a first game"),
    "always": phrase("always"),
    "never": phrase("never"),
}
TEACH = Setting("teach", "first", _teach).with_dial(
    phrase("Teach the rules"), tuple(_TEACHING), unit=lambda value: Text(_TEACHING[value])
)
TERSE, USUAL, CHATTY = "terse", "usual", "chatty"
_TALKING = {TERSE: phrase("terse"), USUAL: phrase("usual"), CHATTY: phrase("chatty")}
TALK = Setting("talk", USUAL, validators.one_of(*_TALKING)).with_dial(
    phrase("Talk"), tuple(_TALKING), unit=lambda value: Text(_TALKING[value])
)
LANGUAGE = Setting("language", "auto", _language).with_dial(
    phrase("Language"), lambda library: sorted(library.words)
)
VOLUME = Setting("volume", 80, whole(0, 100)).with_dial(
    phrase("Volume"), (20, 40, 60, 80, 100), unit=lambda value: Text("{n}%", n=value)
)
SEED: Setting[int | None] = Setting("seed", None, whole(-(2**63), 2**63 - 1))
DECK = Setting("themes.deck", "", _deck).with_dial(
    phrase("Deck"), lambda library: library.deck_names, nothing=Text("built-in"), in_play=True
)
QUESTION_SET = Setting("questions.set", "", validators.text(250)).with_dial(
    phrase("Set of questions"), lambda library: library.set_names, nothing=Text("General knowledge")
)
PAGE = Setting("page.enabled", False, flag)
WIFI = Setting("wifi.enabled", False, flag)
PHONE_BUZZERS = Setting("page.buzzers", False, flag)
IDLE = Setting[float]("screen.idle_seconds", 300, number(0, 86_400))
NAMES = {p: Setting(f"players.{p}.name", "", validators.name) for p in PLAYERS}
SAY_AS = {p: Setting(f"players.{p}.say_as", "", validators.text(40)) for p in PLAYERS}


def set_title(name: str, library: Library) -> Wording:
    is_the_childrens = name == KIDS and KIDS not in library.sets
    return Text("For children") if is_the_childrens else QUESTION_SET.describe(name)
