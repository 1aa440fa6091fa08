"""From one letter to the next in Give Me Five: offering a theme, and drawing a letter."""

from dataclasses import replace
from typing import TypeVar

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.scoreboard import standings_lines
from pibuzz.core.kit.themes import CHANGE_THEME, deck_language, is_foreign
from pibuzz.core.units import SECOND, seconds
from pibuzz.games.check import dealing, speech, state
from pibuzz.games.check import rulebook as house
from pibuzz.games.check.state import CheckState

State = TypeVar("State", bound=CheckState)

READING_A_TIP = 8 * SECOND  # the longest lesson before a later theme


def planned(game: State, ctx: Context) -> State:
    letters = dealing.shuffled_letters(game.seed, ctx)
    turns = min(len(letters), ctx.settings[house.ROUNDS] * house.LETTERS_PER_THEME)
    return replace(game, letters=letters, turns=1 if game.practice else turns)


def next_letter(game: State, ctx: StepContext) -> State:
    following = replace(game.cleared(), turn=game.turn + 1)
    if game.turn >= game.turns:
        if not game.goes_to_sudden_death(ctx.settings[house.TIEBREAK]):
            return game.finish(ctx)
        letters = dealing.with_a_spare_letter(game)
        tied = replace(following, sudden_death=True, turns=following.turn, letters=letters)
        return offer_theme(tied, ctx)
    if game.turn % house.LETTERS_PER_THEME == 0:
        return replace(_with_a_new_theme(following, ctx), standings_first=True).enter("theme", ctx)
    return (offer_theme if is_foreign(game.theme_language, ctx) else _draw)(following, ctx)


def offer_theme(game: State, ctx: StepContext) -> State:
    return _with_a_new_theme(game, ctx).enter("theme", ctx)


def accept_theme(game: State, ctx: StepContext) -> State:
    lines = standings_lines(game, ctx) + 1 if game.standings_first else 0
    standings = lines * state.READING_A_SCORE
    lessons = sum(
        state.READING_A_LESSON if lesson.endswith(":idea") else READING_A_TIP
        for lesson in ctx.lessons.latest
    )
    return _draw(replace(game, theme_unheard=game.elapsed(ctx) < standings + lessons), ctx)


def change_theme(game: State, ctx: StepContext) -> State:
    ctx.rule(CHANGE_THEME)
    return _draw(replace(_with_a_new_theme(game, ctx).cleared(), theme_unheard=True), ctx)


def reveal(game: State, ctx: StepContext) -> State:
    revealed = replace(game, letter=game.letters[game.turn - 1], revealed_at=ctx.now)
    speech.reveal(revealed, ctx)
    searching = replace(revealed, theme_unheard=False)
    return searching.enter("search", ctx, seconds(ctx.settings[house.SEARCH_SECONDS]))


def _with_a_new_theme(game: State, ctx: StepContext) -> State:
    theme = dealing.next_theme(game, ctx)
    return replace(
        game,
        theme=theme,
        theme_language=deck_language(ctx),
        themes_offered=(*game.themes_offered, theme),
        standings_first=False,
    )


def _draw(game: State, ctx: StepContext) -> State:
    played = game.themes_played
    if game.theme and game.theme not in played:
        played = (*played, game.theme)
    drawing = replace(game, themes_played=played, letters=dealing.letters_for_theme(game, ctx))
    return drawing.with_only_the_tied().enter("draw", ctx, ctx.settings[state.DRAW])
