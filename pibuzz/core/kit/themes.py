"""Deals themes from the deck in play, and says them and their letters."""

from collections.abc import Sequence
from random import Random

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.rulebook import Ruling
from pibuzz.core.library import Deck, Theme
from pibuzz.core.settings import DECK
from pibuzz.core.text import phrase

CHANGE_THEME = Ruling("change_theme", phrase("the change of theme"))

# Each language's own spelling alphabet, from A to Z.
SPELLING = phrase(
    "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar "
    "Papa Quebec Romeo Sierra Tango Uniform Victor Whisky X-ray Yankee Zulu"
)
OPENINGS = (phrase("The theme is:"), phrase("Here's your theme:"), phrase("Next theme:"))


def deck_in_play(ctx: Context) -> Deck:
    return ctx.library.deck(ctx.settings[DECK], ctx.words.language)


def deck_language(ctx: Context) -> str:
    """Empty for the user's own deck, which may be in any."""
    return "" if ctx.settings[DECK] in ctx.library.decks else ctx.words.language


def is_foreign(language: str, ctx: Context) -> bool:
    """True of a theme's `deck_language` once the box's language has been changed under it."""
    return language not in ("", ctx.words.language)


def theme_called(text: str | None, ctx: Context) -> Theme:
    """With what the deck knows of it, if it is still in the deck."""
    return next((each for each in deck_in_play(ctx) if each.text == text), Theme(text or "", 0))


def freshest(
    deck: Deck, offered: Sequence[str], played: Sequence[str], dice: Random, ctx: StepContext
) -> str:
    """One never played on this box, or else long ago. `offered` and `played` are this game's."""
    themes = [theme.text for theme in deck]
    offered_at = {theme: at for at, theme in enumerate(offered)}
    fresh = [theme for theme in themes if theme not in offered_at]
    if not fresh:
        return min(themes, key=lambda t: (t == offered[-1], t in played, offered_at[t]))

    played_at = {theme: at for at, theme in enumerate(ctx.played)}
    candidates = [theme for theme in fresh if theme not in played_at]
    if not candidates:
        candidates = sorted(fresh, key=played_at.__getitem__)[: len(fresh) // 4 + 1]
    return dice.choice(candidates)


def introduce_theme(ctx: StepContext, *, first: bool, last: bool) -> None:
    if last and not first:
        ctx.say("The last theme is:")
    else:
        ctx.say_one_of(OPENINGS[:2] if first else OPENINGS)


def say_theme(text: str | None, language: str, ctx: StepContext) -> None:
    theme = theme_called(text, ctx)
    ctx.speak(theme.say_as or theme.text, language=language)


def spell(letter: str, ctx: StepContext) -> None:
    """As in "B for Bravo", since many letters sound alike."""
    words = {word[0]: word for word in ctx.words.tr(SPELLING).split()}
    if letter in words:
        ctx.say("{letter} for {word}", letter=letter, word=words[letter])
    else:
        ctx.speak(letter)
