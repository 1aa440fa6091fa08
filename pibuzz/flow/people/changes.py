"""How the person on a seat may come or go."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.text import Joined, Text
from pibuzz.flow.match.state import Match
from pibuzz.flow.people import identity
from pibuzz.flow.people.roster import with_match, with_roster
from pibuzz.flow.state import BoxState

FEWEST_SIDES = 2


class Change(NamedTuple):
    text: Text  # asked with a question mark, then said as news
    make: Callable[[StepContext], BoxState] | None = None  # None if `text` tells why it cannot be


Kinds = Iterator[tuple[str, Change]]  # each with the name that editions know it by


def seats_in_play(state: BoxState) -> tuple[str, ...]:
    match = state.unfinished
    return state.seats_of(match.game.present if match else state.roster.players)


def changes(state: BoxState, seat: str, ctx: Context) -> list[Change]:
    """Likeliest first."""
    person, match = state.people.at(seat), state.unfinished
    if match is None:
        found = list(_for_the_next_game(state, person.id, ctx))
    elif not match.game.lets_people_move:
        return [Change(Text("Players can come and go once this turn is over."))]
    else:
        found = list(_in_the_game(state, match, person.id, ctx))
    is_needed = match and match.game.sudden_death and person.id in match.game.tied_for_first
    if person.played and not is_needed:  # the box cannot see whose hand is on a button
        text = Text("Someone new takes over from {name}", name=ctx.name(person.id))
        found.append(("newcomer", Change(text, partial(_hand_over, state, seat))))
    offered = state.edition.offers("changes", (kind for kind, _ in found))
    return [change for kind, change in found if kind in offered]


def news(before: BoxState, after: BoxState, change: Text, ctx: Context) -> list[Text]:
    """The change, with advice for those whom it leaves with no partner."""
    advice = _advice(before.game, after.game, ctx) if before.game and after.game else []
    return [Joined(change, "."), *advice]


def _advice(before: Game, after: Game, ctx: Context) -> list[Text]:
    if not (after.rulebook.format(after.format).in_teams and after.rulebook.no_partner_advice):
        return []
    newly_alone = [
        player
        for player in after.present
        if len(after.team_of(player)) == 1
        and not (player in before.present and len(before.team_of(player)) == 1)
    ]
    return [Text(after.rulebook.no_partner_advice, name=ctx.name(each)) for each in newly_alone]


def _in_the_game(state: BoxState, match: Match, player: str, ctx: Context) -> Kinds:
    def joining(text: Text, partner: str | None = None) -> Change:
        return Change(text, lambda _: with_lineup(game.joined_by(player, partner), staying))

    def with_lineup(changed: Game, left: tuple[str, ...]) -> BoxState:
        return with_match(state, replace(match, game=changed, left=left))

    game, name = match.game, ctx.name(player)
    without, staying = game.without(player), tuple(each for each in match.left if each != player)
    gone = (*staying, player)
    leaves = Change(Text("{name} leaves", name=name), lambda _: with_lineup(without, gone))
    if player not in game.players:
        for partner in _partners(game):
            text = Text("{name} joins the game", name=name)
            if partner:
                team = ctx.names(game.team_of(partner))
                text = Text("{name} joins {names}", name=name, names=team)
            elif state.chosen_format.in_teams:
                text = Text("{name} starts a new team", name=name)
            yield "joins", joining(text, partner)
    elif player in game.away:
        text = Text("{name} comes back", name=name)
        yield "comes_back", joining(text)
        if player not in match.left:
            yield "leaves", leaves
    elif 1 in state.chosen_format.players and not without.present:
        yield "leaves", Change(Text("Nobody else is playing. You can end the game."))
    elif 1 not in state.chosen_format.players and _sides_left(without) < FEWEST_SIDES:
        yield "leaves", Change(Text("It takes two sides to play. You can end the game."))
    elif game.sudden_death and game.tied_for_first and not without.tied_for_first:
        text = Text("Sudden death needs {name}. You can end the game as a tie.", name=name)
        yield "leaves", Change(text)
    else:
        text = Text("{name} sits out", name=name)
        yield "sits_out", Change(text, lambda _: with_lineup(without, staying))
        yield "leaves", leaves


def _sides_left(game: Game) -> int:
    return sum(map(bool, map(game.present_in, game.sides)))


def _partners(game: Game) -> list[str | None]:
    """Whom a latecomer might join: a team that is short of a player, or nobody, or a full team."""
    format = game.rulebook.format(game.format)
    if not format.in_teams:
        return [None]
    size = format.side_size or len(game.players)
    teams = [game.present_in(side) for side in reversed(game.ranking)]
    short: list[str | None] = [team[0] for team in sorted(teams, key=len) if 0 < len(team) < size]
    return [*short, None, *(team[0] for team in teams if len(team) >= size)]


def _for_the_next_game(state: BoxState, player: str, ctx: Context) -> Kinds:
    players, name = state.roster.players, ctx.name(player)
    if player in players:
        kind, text = "leaves", Text("{name} leaves", name=name)
        players = tuple(each for each in players if each != player)
    else:
        kind, text = "joins", Text("{name} joins the next game", name=name)
        players = (*players, player)
    yield kind, Change(text, lambda _: with_roster(state, replace(state.roster, players=players)))


def _hand_over(state: BoxState, seat: str, ctx: StepContext) -> BoxState:
    """The newcomer plays, even if the person whose seat it was had already left."""
    state = identity.replaced(state, seat, silent := ctx.rehearsal())  # resuming tells what follows
    ctx.settings, ctx.people = silent.settings, silent.people
    join = changes(state, seat, ctx)[0].make
    return join(ctx) if join and seat not in seats_in_play(state) else state
