"""Making teams, and changing them: before a game, or between its turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pibuzz.core.chance import chance
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.formats import Format
from pibuzz.core.kit.lineup import Lineup, Side
from pibuzz.core.names.spelling import same_name
from pibuzz.core.text import Refused, Text
from pibuzz.flow.match import matches
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.roster import with_match
from pibuzz.flow.state import BoxState

Groups = Sequence[Sequence[str]]


def proposed(state: BoxState, format: Format, groups: Groups = ()) -> BoxState:
    """Unless `groups` are given, partners are those who joined one after the other."""
    joined = state.setup.joined
    groups = groups or split(joined, format.sides_for(len(joined)))
    known = state.roster.teams if format.in_teams else ()
    sides = (Side(tuple(g), name=_name(g, known)) for g in groups)
    return state.having(replace(state.setup, format=format.name, teams=tuple(sides)))


def as_before(state: BoxState, format: Format) -> BoxState:
    """Teams of any size stay as they were, and newcomers join the smallest."""
    joined = state.setup.joined
    # Someone who came back under another name may have been listed twice.
    team_of = {p: side for side in state.roster.teams for p in side.players if p in joined}
    kept = ([p for p in team_of if team_of[p] is side] for side in state.roster.teams)
    if format.side_size or len(groups := list(filter(None, kept))) < 2:
        return proposed(state, format)
    for player in joined:
        if not any(player in group for group in groups):
            min(groups, key=len).append(player)
    return proposed(state, format, groups)


def shuffled(state: BoxState) -> BoxState:
    order = list(state.setup.joined)
    chance(state.seed, "teams", state.asking.prompts).shuffle(order)
    return proposed(state, state.chosen_format, split(order, len(state.setup.teams)))


def recounted(state: BoxState) -> BoxState:
    """With one team more, or back to two once the teams would be smaller than pairs."""
    joined, count = state.setup.joined, len(state.setup.teams) + 1
    groups = split(joined, count if 2 * count <= len(joined) else 2)
    return proposed(state, state.chosen_format, groups)


def changeable(state: BoxState) -> Lineup | None:
    if state.stage not in ("format", "play") or not state.chosen_format.in_teams:
        return None
    return Lineup(sides=state.setup.teams) if state.stage == "format" else state.game


def named(state: BoxState, seat: str, name: str, ctx: StepContext) -> BoxState:
    lineup, side = _team_of(state, seat)
    taken = [each.name for each in lineup.sides if each != side]
    taken += (ctx.name(player).typed for player in lineup.players if player not in side.players)
    if name and any(same_name(name, each) for each in taken):
        raise Refused("Another team or player has this name.")
    state = _with_lineup(state, lineup.with_side(side, replace(side, name=name)), ctx)
    return state.noting(ctx.names(side.players))


def moved(state: BoxState, seat: str, partner: str, ctx: StepContext) -> BoxState:
    """Points that are already scored stay with the team that scored them."""
    (lineup, old), (_, new) = _team_of(state, seat), _team_of(state, partner)
    player, game = state.people.at(seat).id, state.game
    if game and (game.sudden_death or not game.lets_people_move):
        raise Refused("Players can come and go once this turn is over.")
    if old == new or lineup.team_of(player) == (player,) or player in lineup.away:
        raise Refused("Choose someone who has a partner, and then another team.")
    told = Text("{name} joins {names}", name=ctx.name(player), names=ctx.names(lineup.called(new)))
    state = _with_lineup(state, lineup.joined_by(player, new.players[0]), ctx)
    return matches.caught_up(state, ctx).noting(told)


def exchanged(state: BoxState, seat: str, other: str, ctx: StepContext) -> BoxState:
    """Before a game, two players each take the other's place."""
    if _team_of(state, seat) == _team_of(state, other):
        raise Refused("Choose two players of different teams.")
    one, two = state.people.at(seat).id, state.people.at(other).id
    return state.having(recast(state.setup, {one: two, two: one}))


def _team_of(state: BoxState, seat: str) -> tuple[Lineup, Side]:
    lineup = changeable(state)
    if lineup is None or not (side := lineup.side_of(state.people.at(seat).id)).players:
        raise Refused("That player is not in a team.")
    return lineup, side


def _with_lineup(state: BoxState, lineup: Lineup, ctx: StepContext) -> BoxState:
    ctx.sides = lineup.sides
    if match := state.match:
        game = replace(match.game, sides=lineup.sides, out=lineup.out)
        return with_match(state, replace(match, game=game))
    return state.having(replace(state.setup, teams=lineup.sides))


def split(players: Sequence[str], count: int) -> Groups:
    cuts = [-(-len(players) * at // count) for at in range(count + 1)]
    return [players[start:end] for start, end in pairwise(cuts)]


def _name(group: Sequence[str], known: Sequence[Side]) -> str:
    """A name stays with most of those who played under it."""
    for side in known:
        if 2 * len(set(group) & set(side.players)) > len(side.players):
            return side.name
    return ""
