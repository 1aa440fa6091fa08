"""What follows when a seat changes hands. `identity` decides when it has."""

from dataclasses import replace

from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.names.people import People, Person, newcomer
from pibuzz.core.settings import NAMES, SAY_AS
from pibuzz.flow.match import matches
from pibuzz.flow.match.state import Match
from pibuzz.flow.people import seating
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.roster import with_match, with_roster
from pibuzz.flow.programme import results
from pibuzz.flow.state import BoxState, Setup

REMEMBERED = 24  # people with no seat, game or win, in case they come back


def with_people(state: BoxState, people: People, ctx: StepContext) -> BoxState:
    """The settings follow, since they are where a seat's name is read and printed."""
    for was, person in zip(state.people.seated, people.seated, strict=True):
        if (was.name, was.say_as) != (person.name, person.say_as):
            named = {NAMES[person.seat].key: person.name, SAY_AS[person.seat].key: person.say_as}
            state = replace(state, settings=state.settings.under(named))
    ctx.settings, ctx.people = state.settings, people
    return state.having(replace(state.evening, people=people))


def someone_new(state: BoxState, seat: str) -> tuple[BoxState, Person]:
    count = state.evening.newcomers + 1
    counted = state.having(replace(state.evening, newcomers=count))
    return counted, newcomer(seat, f"{state.run}.{count}")


def seated(state: BoxState, person: Person, ctx: StepContext) -> BoxState:
    """Puts them on their `seat`. Any seat that they come from is free again."""
    arriving = [person]
    if (old := state.people.seats.get(person.id, person.seat)) != person.seat:
        state, nobody = someone_new(seating.freed(state, old), old)
        arriving.append(nobody)
    return with_people(state, _only_the_needed(state).seating(*arriving), ctx)


def in_place_of(state: BoxState, old: str, new: str) -> BoxState:
    """In the game that is being set up or played, with its points. Wins and the shelf stay."""
    play, ids = state.play, {old: new}
    if new not in state.setup.joined:
        state = state.having(recast(state.setup, ids))
    elif old in state.setup.joined and state.match is None:
        joined = tuple(each for each in state.setup.joined if each != old)
        state = state.having(
            Setup(state.setup.game, "join", joined=joined, draft=state.setup.draft)
        )
    if new not in state.roster.players:
        players, teams = recast((state.roster.players, state.roster.teams), ids)
        state = with_roster(state, replace(state.roster, players=players, teams=teams))
    if (match := state.unfinished) is None or new in match.game.players:
        return state
    return state.having(replace(play, match=recast(match, ids), parked=recast(play.parked, ids)))


def succeeded(state: BoxState, old: str, new: str, ctx: StepContext) -> BoxState:
    """`old` leaves with all that they have earned. If they were playing, `new` now is."""
    match = state.unfinished
    if match is None or old not in match.game.present:
        return state if match else in_place_of(state, old, new)
    if not (state.play.parked or match).is_played and new not in match.game.players:
        return in_place_of(state, old, new)
    partner = old if state.chosen_format.in_teams and new not in match.game.players else None
    left = (*(each for each in match.left if each != new), old)
    game = match.game.joined_by(new, partner).without(old)
    state = with_match(state, replace(match, game=game, left=left, clock=state.game_time(ctx.now)))
    return matches.caught_up(state, ctx)


def absorbed(state: BoxState, double: str, person: str) -> BoxState:
    """Two ids have turned out to be one person, who gets what both have earned."""
    state = in_place_of(state, double, person)
    match, parked, *shelved = (
        each and _as_one(each, double, person)
        for each in (state.match, state.play.parked, *state.play.shelved)
    )
    play = replace(state.play, match=match, parked=parked, shelved=tuple(filter(None, shelved)))
    play = replace(play, finished=None)  # its undo would bring the two apart again
    earned = recast(state.roster, {double: person})
    wins, roster = tuple(dict.fromkeys(earned.wins)), state.roster
    programme = earned.programme and results.without_doubles(earned.programme)
    if programme and match and match.game.over:
        programme = results.following(programme, match)
    roster = replace(roster, wins=wins, feats=earned.feats, programme=programme)
    return with_roster(state.having(play), roster)


def _as_one(match: Match, double: str, person: str) -> Match:
    """If both have played in it, the one who joined later is taken off, in its history too."""

    def merged(game: Game) -> Game:
        side = game.side_of(later)
        rest = side.without(later)
        game = game.with_side(side, rest).awarded(earlier, 0 if rest.players else side.score)
        sides, away = (s for s in game.sides if s.players), (p for p in game.away if p not in back)
        return replace(game, sides=tuple(sides), away=tuple(away))

    both = [each for each in match.game.players if each in (double, person)]
    if len(both) == 2:
        in_teams = match.game.rulebook.format(match.game.format).in_teams
        earlier, later = (person, double) if in_teams else both
        back = both if set(both) & set(match.game.present) else [later]
        games = [match.game, *(u.game for u in match.undo), *(r.game for r in match.redo)]
        sizes = {len(game.side_of(later).players) for game in games}
        if 1 in sizes and max(sizes) > 1:
            return match  # its side could not be both kept and removed
        left = tuple(each for each in match.left if each not in back)
        match = replace(match.with_each_game(merged), left=left)
    return recast(match, {double: person})


def _only_the_needed(state: BoxState) -> People:
    kept = (*state.play.kept, *filter(None, [state.play.finished]))
    needed = {player for match in kept for player in match.game.players}
    needed |= {*state.roster.players, *state.setup.joined, *state.roster.achievers}
    needed |= {each for doubt in state.evening.doubts for each in (doubt.about.id, doubt.lender)}
    others = state.people.others
    needed |= {each.id for each in [p for p in others if p.name and p.played][-REMEMBERED:]}
    return replace(state.people, others=tuple(each for each in others if each.id in needed))
