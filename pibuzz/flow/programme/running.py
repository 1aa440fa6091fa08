"""What people can do with a programme: begin it, change it, and end it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Move, Prompt
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.text import Joined, Refused, Text
from pibuzz.core.units import SECOND
from pibuzz.flow.match import matches
from pibuzz.flow.people.roster import same_players, with_roster
from pibuzz.flow.programme import finale, planning, proposal, speech
from pibuzz.flow.programme.proposal import with_programme
from pibuzz.flow.programme.ranking import public_ranking
from pibuzz.flow.programme.state import DURATIONS, LONGEST, Programme
from pibuzz.flow.setup import options, prompting, stages
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState, Setup

_EACH_SCREEN, _ROWS = 3 * SECOND, 3


def prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt | None:
    """None where the set-up asks what it would for a single game."""
    programme, draft = state.programme, state.setup.draft
    if draft and state.stage == "plan":
        return _plan_prompt(state, draft, ctx)
    if programme is None or state.match:
        return None
    if state.stage == "format":
        return _next_game_prompt(state, programme, ctx)
    leave = Answer(Text("New game"), partial(_leave, state, programme))
    if state.stage == "resume":
        rows = speech.rows(public_ranking(programme), ctx)
        go_on = Answer(Text("Resume"), partial(stages.to_choice, state))
        return Prompt(Screen(title=Text("Resume the evening?"), rows=rows), {YES: go_on, NO: leave})
    return finale.prompt(state, leave, ctx) if state.stage == "finale" else None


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
    programme, players = (
        draft or state.programme,
        state.setup.joined if draft else same_players(state),
    )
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
    return stages.to_choice(
        with_programme(state, replace(programme, minutes=min(LONGEST, minutes))), ctx
    )


def end(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    """With the ranking as it stands."""
    ended = replace(programme, cut_short=True) if programme.results else None
    return stages.to_choice(with_programme(state, ended), ctx)


def bring_back(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    return stages.to_choice(with_programme(state, replace(programme, done=False)), ctx)


def _leave(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    if programme.ahead:
        ctx.say("Evening put aside. The menu can bring it back.")
    return stages.to_choice(with_programme(state, replace(programme, done=True)), ctx)


def _plan_prompt(state: BoxState, draft: Programme, ctx: DrawContext) -> BoxPrompt:
    def begin(step: StepContext) -> BoxState:
        speech.open_the_evening(draft, step)
        afresh = state.having(replace(state.play, finished=None))  # no earlier game can count
        return stages.enter(proposal.next_game(afresh, draft, state.setup.joined), "format", step)

    at = DURATIONS.index(draft.minutes) + 1 if draft.minutes in DURATIONS else 0
    other = replace(state.setup, draft=Programme(DURATIONS[at % len(DURATIONS)]))
    rows = [
        Row(Joined(n, ". ", speech.title_of(game)), "") for n, game in enumerate(draft.games, 1)
    ]
    first = _ROWS * ctx.cycle(state.setup.since, _EACH_SCREEN, -(-len(rows) // _ROWS))
    screen = Screen(title=speech.duration(draft.minutes), rows=tuple(rows[first:][:_ROWS]))
    answers = prompting.joining(state, state.setup.joined)
    answers[YES] = Answer(Text("Start"), begin)
    answers[NO] = Answer(Text("Another"), partial(stages.enter, state.having(other), "plan"))
    return Prompt(screen, answers, state.seats_of(state.setup.joined))


def _next_game_prompt(state: BoxState, programme: Programme, ctx: DrawContext) -> BoxPrompt:
    def rest(player: str, step: StepContext) -> BoxState:
        step.say("{name} leaves.", name=step.name(player))
        others = tuple(each for each in state.roster.players if each != player)
        return with_roster(state, replace(state.roster, players=others))

    asked, title = prompting.format_prompt(state, ctx), speech.title_of(state.setup.game)
    screen = replace(asked.screen, title=title)
    if not state.chosen_format.in_teams:
        screen = Screen(
            title=speech.number_of_the_game(programme), picture=state.rulebook.picture, text=title
        )
    answers: BoxAnswers = {
        Move(seat, "rest"): Answer(Text("Sit out"), partial(rest, player))
        for player in state.setup.joined
        if (seat := state.people.seats.get(player, "")) in state.on_phones
    }
    answers[NO] = Answer(Text("Swap"), partial(swap_the_next, state, programme))
    return replace(asked, screen=screen, answers={**asked.answers, **answers})
