"""The scores, as the screen shows them and as the voice says them."""

from collections.abc import Callable, Sequence
from functools import partial

from pibuzz.core.kit.context import LARGEST_TEAM_LISTED, Context, StepContext
from pibuzz.core.kit.lineup import Lineup, Side
from pibuzz.core.kit.screen import Row, Scoreboard
from pibuzz.core.text import Counted, Joined, Text, Wording, in_points
from pibuzz.core.units import MS

SMALL_TABLE = 9  # with more players than this, only the leaders are read out
LEADING_LINES = 3
LEADER_ROOM = 2_250 * MS  # what a point, a long theme and its letter leave of eight seconds


def score_rows(lineup: Lineup, ctx: Context) -> Scoreboard:
    best = max(lineup.scores)
    someone_leads = best > min(lineup.scores)
    rows = []
    for side in lineup.ranking:
        name = ctx.team(lineup.called(side))
        name = name if lineup.present_in(side) else Joined("(", name, ")")
        rows.append(Row(name, str(side.score), someone_leads and side.score == best))
    return Scoreboard(rows)


def leading_sides(lineup: Lineup, ctx: Context) -> Wording:
    """For the screen. Sides that are level are set apart, so as not to look like one team."""
    teams = [lineup.called(side) for side in lineup.leaders]
    if len(teams) == 1:
        return ctx.names(teams[0])
    listed = teams if len(teams) <= LEADING_LINES else teams[: LEADING_LINES - 1]
    others = [Text("{n} others", n=len(teams) - len(listed))] if listed != teams else []
    return Joined(*map(ctx.team, listed), *others, by=" / ")


def score_line(side: Side, ctx: Context) -> Text:
    return Joined(ctx.names(side.players), in_points(side.score), by=", ")


def say_out(
    players: Sequence[str], slapper: str | None, ctx: StepContext, gently: bool = False
) -> None:
    """`gently` avoids "out", which could pass for the end of their game."""
    names, is_named = ctx.names(players), ctx.is_a_named_team(players)
    out: Text = Counted("{names} is out.", "{names} are out.", len(players), names=names)
    if len(players) > LARGEST_TEAM_LISTED and not is_named:  # its captain would get the blame
        names = ctx.name(slapper)
        out = Text("{name}, your team is out.", name=names)
    wordings = (
        out,
        Text("No luck, {names}. Anyone else?", names=names),
        Text("Not this time, {names}. Who else?", names=names),
    )
    fitting = wordings[is_named or gently :]
    ctx.speak(fitting[0] if ctx.terse else ctx.variety.pick("out", fitting))


def say_scores(lineup: Lineup, ctx: StepContext, most: int | None = None) -> None:
    """Best first, with a line for each side."""
    ranked = [(ctx.names(lineup.called(side)), side.score) for side in lineup.ranking]
    say_ranking(ranked, most or _lines_read(lineup, ctx), partial(ranking_line, in_points), ctx)


def ranking_line(unit: Callable[[int], Text], names: Wording, score: int, each: bool) -> Text:
    if each:
        return Text("{names}, {points} each", names=names, points=unit(score))
    return Joined(names, unit(score), by=", ")


def say_ranking(
    ranked: Sequence[tuple[Wording, int]],
    most: int,
    line: Callable[[Wording, int, bool], Text],
    ctx: StepContext,
) -> None:
    """The first few. Any who are level with the last of them are counted, so as to be fair."""
    level = [each for each in ranked[most:] if each[1] == ranked[most - 1][1]]
    for names, score in ranked[: most + (len(level) == 1)]:
        ctx.speak(line(names, score, False))
    if len(level) > 1:
        ctx.speak(line(Text("{n} others", n=len(level)), level[0][1], True))


def say_standings(lineup: Lineup, ctx: StepContext) -> None:
    """When nobody has asked for them: who leads, unless the box is chatty."""
    if ctx.chatty:
        say_scores(lineup, ctx)
    elif standings_lines(lineup, ctx):
        say_who_leads(lineup, ctx)


def say_who_leads(lineup: Lineup, ctx: StepContext) -> None:
    ctx.squeeze(_who_leads(lineup, ctx), LEADER_ROOM)


def standings_lines(lineup: Lineup, ctx: Context) -> int:
    """How many `say_standings` takes, at most."""
    if ctx.chatty:
        return min(len(lineup.sides), _lines_read(lineup, ctx) + 1)
    return int(any(lineup.scores) and not ctx.terse)


def _lines_read(lineup: Lineup, ctx: Context) -> int:
    return SMALL_TABLE if ctx.chatty or len(lineup.players) <= SMALL_TABLE else LEADING_LINES


def _who_leads(lineup: Lineup, ctx: Context) -> Text:
    """There is time for two names, or for one and its score."""
    first, *level = lineup.leaders
    if level:
        return Text("A tie at {points}.", points=in_points(first.score))
    team = lineup.called(first)
    side = ctx.names(team)
    if len(team) == 1 or first.name:
        side = Joined(side, in_points(first.score), by=", ")
    elif len(team) > 2:
        side = Text("{name} and company", name=ctx.name(team[0]))
    return Text("Leading: {side}.", side=side)
