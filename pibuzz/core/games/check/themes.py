"""Picks the next theme."""

from collections.abc import Sequence

from pibuzz.core.chance import chance
from pibuzz.core.context import StepContext
from pibuzz.core.games.check.rulebook import LINE, ROUNDS


def next_theme(
    seed: int, offered: Sequence[str], in_this_game: Sequence[str], ctx: StepContext
) -> str:
    """One never played on this box if there is any, else one of those played longest ago."""
    themes = [theme.text for theme in ctx.deck if theme.line == ctx.settings[LINE]]
    if len(themes) < ctx.settings[ROUNDS]:  # any line, or a line too short for a game
        themes = [theme.text for theme in ctx.deck]

    offered_at = {theme: at for at, theme in enumerate(offered)}
    fresh = [theme for theme in themes if theme not in offered_at]
    if not fresh:
        return min(themes, key=lambda t: (t == offered[-1], t in in_this_game, offered_at[t]))

    played_at = {theme: at for at, theme in enumerate(ctx.played)}
    candidates = [theme for theme in fresh if theme not in played_at]
    if not candidates:
        candidates = sorted(fresh, key=played_at.__getitem__)[: len(fresh) // 4 + 1]
    return chance(seed, "theme", len(offered)).choice(candidates)
