"""What the box asks between the games of an evening."""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Move, Prompt
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.text import Joined, Text
from pibuzz.core.units import SECOND
from pibuzz.flow.people.roster import with_roster
from pibuzz.flow.programme import finale, proposal, running, speech
from pibuzz.flow.programme.ranking import public_ranking
from pibuzz.flow.programme.state import DURATIONS, Programme
from pibuzz.flow.setup import stages
from pibuzz.flow.setup.prompting import format_prompt, joining
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState

_EACH_SCREEN, _ROWS = 3 * SECOND, 3


def evening_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt | None:
    """None where the set-up asks what it would for a single game."""
    programme, draft = state.programme, state.setup.draft
    if draft and state.stage == "plan":
        return _plan_prompt(state, draft, ctx)
    if programme is None or state.match:
        return None
    if state.stage == "format":
        return _next_game_prompt(state, programme, ctx)
    leave = Answer(Text("New game"), partial(running.leave, state, programme))
    if state.stage == "resume":
        rows = speech.rows(public_ranking(programme), ctx)
        go_on = Answer(Text("Resume"), partial(stages.to_choice, state))
        return Prompt(Screen(title=Text("Resume the evening?"), rows=rows), {YES: go_on, NO: leave})
    return finale.prompt(state, leave, ctx) if state.stage == "finale" else None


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
    answers = joining(state, state.setup.joined)
    answers[YES] = Answer(Text("Start"), begin)
    answers[NO] = Answer(Text("Another"), partial(stages.enter, state.having(other), "plan"))
    return Prompt(screen, answers, state.seats_of(state.setup.joined))


def _next_game_prompt(state: BoxState, programme: Programme, ctx: DrawContext) -> BoxPrompt:
    def rest(player: str, step: StepContext) -> BoxState:
        step.say("{name} leaves.", name=step.name(player))
        others = tuple(each for each in state.roster.players if each != player)
        return with_roster(state, replace(state.roster, players=others))

    asked, title = format_prompt(state, ctx), speech.title_of(state.setup.game)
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
    answers[NO] = Answer(Text("Swap"), partial(running.swap_the_next, state, programme))
    return replace(asked, screen=screen, answers={**asked.answers, **answers})
