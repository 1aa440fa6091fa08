"""Deals a theme, and sometimes a letter."""

from dataclasses import replace
from typing import TypeVar

from pibuzz.core.chance import chance
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.themes import deck_in_play, deck_language, freshest, theme_called
from pibuzz.core.library import KIDS
from pibuzz.core.settings import DECK
from pibuzz.games.potato.house import ALWAYS, LETTERS, SOMETIMES
from pibuzz.games.potato.state import PotatoState

State = TypeVar("State", bound=PotatoState)

EASY_LETTERS = "BCFLMPRST"  # a round takes many words, and these start the most in each language
ONE_IN = 3


def with_a_new_theme(game: State, ctx: StepContext) -> State:
    dice = chance(game.seed, "theme", len(game.themes_offered))
    deck, letter = deck_in_play(ctx), None
    if _has_a_letter(game, ctx):
        deck = [theme for theme in deck if len(theme.hard_letters) <= 1] or deck  # the broadest
    theme = freshest(deck, game.themes_offered, game.themes_played, dice, ctx)
    if _has_a_letter(game, ctx):
        hard = theme_called(theme, ctx).hard_letters
        letter = dice.choice([each for each in EASY_LETTERS if each not in hard] or [None])
    offered = (*game.themes_offered, theme)
    return replace(
        game, theme=theme, theme_language=deck_language(ctx), letter=letter, themes_offered=offered
    )


def _has_a_letter(game: PotatoState, ctx: StepContext) -> bool:
    if ctx.settings[LETTERS] == SOMETIMES:
        return game.turn % ONE_IN == 0 and ctx.settings[DECK] != KIDS
    return ctx.settings[LETTERS] == ALWAYS
