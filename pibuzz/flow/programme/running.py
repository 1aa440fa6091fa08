"""What people can do with a programme: begin it, change it, and end it."""

from collections.abc import Sequence
from dataclasses import replace

from pibuzz.core.kit.context import StepContext
from pibuzz.core.text import Refused
from pibuzz.flow.match import matches
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.programme import planning, proposal
from pibuzz.flow.programme.proposal import with_programme
from pibuzz.flow.programme.state import DURATIONS, LONGEST, Programme
from pibuzz.flow.setup import options, stages
from pibuzz.flow.state import BoxState, Setup


def follow(state: BoxState, ctx: StepContext) -> BoxState:
    """Called at the end of each step: it counts the time, and sees who has come or gone."""
    if state.programme is None or state.stage in ("resume", "finale"):
        is_stopped = state.play.counted_at is None
        return state if is_stopped else state.having(replace(state.play, counted_at=None))
    state = proposal.with_the_time_counted(state, ctx.now)
    is_stale = not (state.match or state.menu) and proposal.is_stale(state)
    return stages.enter(state, state.stage, ctx) if is_stale else state


def plan_for(state: BoxState, minutes: int, players: Sequence[str], ctx: StepContext) -> BoxState:
    """A game that is under way is put aside."""
    if state.programme and not state.programme.done:
        raise Refused("An evening is already under way. End it first.")
    if len(players) < proposal.FEWEST:
        raise Refused("At least {n} players", n=proposal.FEWEST)
    wanted = Setup(state.setup.game, joined=tuple(players), draft=Programme(minutes))
    return stages.enter(matches.shelved(state, ctx.now).having(wanted), "plan", ctx)


def swap_the_next(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    """For the following one on the box's list."""
    games = planning.playable(proposal.table(state, same_players(state)))
    at = games.index(state.setup.game) + 1 if state.setup.game in games else 0
    state = matches.shelved(state, ctx.now)
    return swap(state, programme.played, games[at % len(games)], ctx)


def swap(state: BoxState, at: int, game: object, ctx: StepContext) -> BoxState:
    draft = state.setup.draft if state.stage == "plan" else None
    programme = draft or state.programme
    players = state.setup.joined if draft else same_players(state)
    if not (programme and programme.played + bool(state.unfinished) <= at < len(programme.games)):
        raise Refused("That move cannot be made now.")
    if game not in planning.playable(proposal.table(state, players)):
        raise Refused("That way to play does not suit this number of players.")
    changed = planning.swapped(programme, at, str(game))
    if draft:
        return state.having(replace(state.setup, draft=changed))
    if at > programme.played or state.match:
        return with_programme(state, changed)
    return stages.enter(proposal.next_game(state, changed, players), "format", ctx)


def another_format(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    following = options.following_format(state)
    return stages.enter(proposal.in_format(state, programme, following), "format", ctx)


def skip_to_the_last(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    last, table = programme.ahead[-1], proposal.table(state, state.setup.joined)
    needed = round(planning.BETWEEN_GAMES + planning.usual_minutes(last.game, table))
    shortened = replace(programme.with_ahead(last), spent=max(0, programme.minutes - needed))
    return stages.to_choice(with_programme(state, shortened), ctx)


def add_time(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    minutes = max(programme.minutes, programme.spent + state.setup.minutes) + min(DURATIONS)
    longer = replace(programme, minutes=min(LONGEST, minutes))
    return stages.to_choice(with_programme(state, longer), ctx)


def end(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    """With the ranking as it stands."""
    ended = replace(programme, cut_short=True) if programme.results else None
    return stages.to_choice(with_programme(state, ended), ctx)


def bring_back(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    return stages.to_choice(with_programme(state, replace(programme, done=False)), ctx)


def leave(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    if programme.ahead:
        ctx.say("Evening put aside. The menu can bring it back.")
    return stages.to_choice(with_programme(state, replace(programme, done=True)), ctx)
