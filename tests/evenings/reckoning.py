"""An evening's stars, worked out from the history as docs/evening.md tells it. It shares no code
with the box's own ranking."""

from fractions import Fraction
from math import floor
from statistics import mean


def stars_by_name(summaries):
    """`summaries` are those of its finished games, oldest first."""
    totals = {}
    for summary in summaries:
        order = sorted((side.score for side in summary.sides), reverse=True)
        playing = [name for side in summary.sides for name in side.names]
        lowest = min((totals[name] for name in playing if name in totals), default=0)
        for side in summary.sides:
            place = mean(Fraction(at) for at, score in enumerate(order) if score == side.score)
            stars = floor(10 - 9 * place / (len(order) - 1))
            for name in side.names:
                totals.setdefault(name, lowest)
                totals[name] += 2 * stars if summary is summaries[-1] else stars
    return totals
