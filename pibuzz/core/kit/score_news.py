"""What is said of a point: praise, or the news of a new leader, a tie or a run."""

from pibuzz.core.kit.context import LONGEST_LIST, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.scoreboard import say_who_leads
from pibuzz.core.text import Joined, Text, Wording, phrase
from pibuzz.core.units import MS

SHORTEST_RUN = 3
POINT_ROOM = 1_400 * MS  # of the three seconds that it shares with the next letter or question

GENERAL_PRAISE = (
    phrase("Well played, {names}!"),
    phrase("Spot on, {names}!"),
    phrase("Bravo, {names}!"),
    phrase("Nice one, {names}!"),
    phrase("Great, {names}!"),
    phrase("Brilliant, {names}!"),
    phrase("Excellent, {names}!"),
    phrase("Lovely, {names}!"),
    phrase("Superb, {names}!"),
)
# For an answer. With eleven, none covers more than a sixth of a game of six points or more. Each
# opens with a word of its own, in every language.
PRAISE = (*GENERAL_PRAISE, phrase("Good work, {names}!"), phrase("That's it, {names}!"))
# These fit a person and a named team alike.
_LEAD = (phrase("You lead, {names}!"), phrase("In the lead now: {names}!"))
# Any other team takes too long to name, and one of its players would pass for the leader.
_TEAM_LEAD = (phrase("Your team leads!"), phrase("Now your team is ahead!"))
_TIE = (phrase("Level at the top!"), phrase("Neck and neck!"))
# In place of praise, news must also tell whose point it is.
_TEAM_LEAD_BY = (phrase("Into the lead, {names}!"),)
_TIE_BY = (phrase("Level now, {names}!"), phrase("All square, {names}!"))
_RUN = (phrase("You again, {names}!"),)
_POINTS = "points"


def praise(what: Wording, ctx: StepContext, within: int = POINT_ROOM) -> None:
    ctx.variety.count(_POINTS)
    ctx.squeeze(ctx.one_of(PRAISE, names=what), within)


def announce_point(before: Game, after: Game, ctx: StepContext, with_news: bool = True) -> None:
    """News takes the place of the praise: there is no time for both."""
    if with_news and announce_news(before, after, ctx, as_praise=True):
        ctx.variety.count(_POINTS)
    elif not ctx.terse:
        praise(addressed(before, before.team_of(before.owner), ctx), ctx)


def announce_news(before: Game, after: Game, ctx: StepContext, as_praise: bool = False) -> bool:
    """Says one piece of news at most. False if there is none, or its wordings need a rest."""
    if before.scores == after.scores or ctx.terse:
        return False
    led = {side.players for side in before.leaders}
    leading = {side.players for side in after.leaders}
    under_way = any(before.scores)  # the first points of a game make a leader of anyone
    leader = named = after.called(after.leaders[0])
    wordings: tuple[str, ...] = ()
    if under_way and len(leading) == 1 and led != leading:
        if len(leader) == 1 or ctx.chatty or ctx.is_a_named_team(leader):
            wordings = _LEAD
        elif before.owner in leader:
            wordings = _TEAM_LEAD_BY if as_praise else _TEAM_LEAD
        else:
            say_who_leads(after, ctx)
            return True
    elif under_way and leading - led and (max(after.scores) > 0 or len(leading) < len(after.sides)):
        if not as_praise:
            wordings = _TIE
        elif after.side_of(before.owner).players in leading - led:
            wordings, named = _TIE_BY, before.team_of(before.owner)
    elif after.run.length >= SHORTEST_RUN and after.run != before.run:
        wordings, named = _RUN, after.team_of(after.run.player)
    if wording := ctx.variety.rationed(wordings, len(PRAISE), _POINTS):
        names = addressed(before, named, ctx)
        ctx.squeeze(Text(wording, names=names), POINT_ROOM)
    return bool(wording)


def addressed(game: Game, team: tuple[str, ...], ctx: StepContext) -> Wording:
    """There is time for one name: the team's own, or that of the player who slapped for it."""
    if ctx.chatty:
        return ctx.names(team)
    return ctx.names([game.owner] if game.owner and game.owner in team else team[:1])


def announce_sudden_death(game: Game, ctx: StepContext) -> None:
    teams = list(dict.fromkeys(map(game.team_of, game.tied_for_first)))
    if len(teams) > LONGEST_LIST:  # their lamps tell who
        ctx.say("Sudden death")
        return
    against = Joined(", ", Text("against"), " ")
    sides = Joined(*[each for team in teams for each in (against, ctx.names(team))][1:])
    ctx.say("Sudden death: {sides}!", sides=sides)
