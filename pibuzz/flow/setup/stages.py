"""From power-on to a game, with no keyboard: (resume ->) choose -> join -> format.

A whole evening goes from `join` to `plan`, then to `format` before each game, and then to `finale`.
"""

from dataclasses import replace

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.context import StepContext
from pibuzz.core.settings import PHONE_BUZZERS
from pibuzz.flow.match import matches
from pibuzz.flow.people import seating, teams
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.programme import finale, proposal
from pibuzz.flow.programme.state import EVENING, Programme
from pibuzz.flow.setup.options import (
    first_format,
    fitting,
    games_on_offer,
    is_enough,
    needed,
    with_joined,
)
from pibuzz.flow.setup.speech import announce
from pibuzz.flow.state import BoxState, Setup


def wake(state: BoxState, ctx: StepContext) -> BoxState:
    state = enter(state, state.stage, ctx)
    if state.stage == "choose" and EVENING in games_on_offer(state) and not state.hardware.party:
        ctx.say("For a whole evening of games, press menu.")
    return state


def to_choice(state: BoxState, ctx: StepContext, game: str = "") -> BoxState:
    """Or in a programme, on to whatever is next."""
    first = games_on_offer(state)[0]
    setup = Setup(first, draft=Programme()) if game == EVENING else Setup(game or first)
    return enter(matches.shelved(state, ctx.now).having(setup), "choose", ctx)


def to_an_evening(state: BoxState, ctx: StepContext) -> BoxState:
    return enter(state.having(Setup(state.setup.game, draft=Programme())), "join", ctx)


def skip(state: BoxState, game: str, count: int, format: str, ctx: StepContext) -> BoxState:
    """Starts a game with no set-up, for a script."""
    joined = tuple(person.id for person in state.people.seated[:count])
    state = matches.shelved(state, ctx.now).having(Setup(game, joined=joined))
    formats = [each for each in state.rulebook.formats if count in each.players]
    chosen = state.rulebook.format(format) if format else first_format(state, formats)
    return matches.start(teams.proposed(state, chosen), ctx)


def enter(state: BoxState, stage: str, ctx: StepContext) -> BoxState:
    ctx.hush()
    if state.programme:  # the table may have been at dinner since the last step
        state = proposal.with_the_time_counted(state, ctx.now)
    if (programme := state.programme) and stage != "resume":
        if not programme.ahead:
            return finale.at_step(state, state.setup.step, ctx)
        if proposal.is_stale(state):
            state = proposal.for_those_here(state, programme, ctx)
        stage = state.stage
    if stage == "join" and state.stage == "choose":
        state = with_joined(state, _eager(state))
    if stage in ("format", "plan") and not is_enough(state):
        ctx.speak(needed(state))
        return replace(state, setup=replace(state.setup, stage="join"), menu=None)
    if stage == "plan" and state.setup.draft:
        if state.stage != "plan":
            ctx.say("How long have you got?")
        state = proposal.drafted(state, state.setup.draft)
    formats = fitting(state)
    if stage == "format" and state.setup.format not in (each.name for each in formats):
        lacking = seating.without_a_phone(state, state.seats_of(state.setup.joined))
        if state.settings[PHONE_BUZZERS] and not lacking:
            formats = [each for each in formats if each.needs_page] or formats
        state = teams.proposed(state, first_format(state, formats))
    state = replace(state, setup=replace(state.setup, stage=stage, since=ctx.now), menu=None)
    announce(state, ctx.within(ctx.now, ctx.settings, state.setup.teams * (stage == "format")))
    return state


def go_on(state: BoxState, ctx: StepContext) -> BoxState:
    """Leaves the menu, for the game or for its set-up."""
    return matches.resume(state, ctx) if state.in_play else enter(state, state.stage, ctx)


def _eager(state: BoxState) -> tuple[str, ...]:
    """Those of the last game first and in its order, even if their phones have gone to sleep."""
    phones, again = state.phones, state.seats_of(same_players(state))
    seats = dict.fromkeys((*again, *(seat for seat in PLAYERS if seat in phones.present)))
    return tuple(state.people.at(seat).id for seat in seats if seat in phones.eager)
