"""Deals the letters and the themes."""

from pibuzz.core.chance import chance
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.themes import deck_in_play, freshest, theme_called
from pibuzz.games.check.rulebook import (
    BY_THE_BOOK,
    LETTERS,
    LETTERS_PER_THEME,
    LINE,
    ROUNDS,
    USUAL_LETTERS,
)
from pibuzz.games.check.state import CheckState


def shuffled_letters(seed: int, ctx: Context) -> tuple[str, ...]:
    letters = list(ctx.settings[LETTERS] or ctx.words.tr(USUAL_LETTERS))
    chance(seed, "letters").shuffle(letters)
    return tuple(letters)


def with_a_spare_letter(game: CheckState) -> tuple[str, ...]:
    """For sudden death. Once the pile has run out, its letters are shuffled and used again."""
    if game.turn < len(game.letters):
        return game.letters
    again = sorted(set(game.letters))
    chance(game.seed, "letters", game.turn).shuffle(again)
    return (*game.letters, *again)


def letters_for_theme(game: CheckState, ctx: Context) -> tuple[str, ...]:
    """The pile, with a letter on top that suits the theme.

    A theme is dealt to suit its letters, so this only moves one after an undo has shuffled them.
    """
    letters, top = list(_letters_in_language(game, ctx)), game.turn - 1
    hard = theme_called(game.theme, ctx).hard_letters
    suitable = next((at for at in range(top, len(letters)) if letters[at] not in hard), top)
    letters[top], letters[suitable] = letters[suitable], letters[top]
    return tuple(letters)


def _letters_in_language(game: CheckState, ctx: Context) -> tuple[str, ...]:
    """If the pile is another language's, the letters still to come give way to this one's."""
    usual, pile = ctx.words.tr(USUAL_LETTERS), set(game.letters)
    piles = (set(words.tr(USUAL_LETTERS)) for words in ctx.library.words.values())
    if ctx.settings[LETTERS] or pile not in piles:
        return game.letters
    missing = (letter for letter in usual if letter not in pile)
    played, to_come = game.letters[: game.turn - 1], game.letters[game.turn - 1 :]
    return (*played, *(letter if letter in usual else next(missing, letter) for letter in to_come))


def next_theme(game: CheckState, ctx: StepContext) -> str:
    """One that suits its letters."""
    line = ctx.settings[LINE]
    if ctx.settings[BY_THE_BOOK] and game.themes_played and not line:  # one for the whole game
        line = theme_called(game.themes_played[0], ctx).line
    deck = [theme for theme in deck_in_play(ctx) if theme.line == line]
    if len(deck) < ctx.settings[ROUNDS]:  # any line, or a line too short for a game
        deck = list(deck_in_play(ctx))
    last_turn = min(game.turns, game.theme_number * LETTERS_PER_THEME)
    letters = set(_letters_in_language(game, ctx)[game.turn - 1 : last_turn])
    suited = [theme for theme in deck if letters.isdisjoint(theme.hard_letters)]
    dice = chance(game.seed, "theme", len(game.themes_offered))
    return freshest(suited or deck, game.themes_offered, game.themes_played, dice, ctx)
