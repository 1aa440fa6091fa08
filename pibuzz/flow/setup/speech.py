"""What the box says at each stage of the set-up."""

from pibuzz.core.kit.context import LONGEST_LIST, StepContext
from pibuzz.core.kit.scoreboard import SMALL_TABLE
from pibuzz.core.text import Counted, Text
from pibuzz.flow.match import teaching
from pibuzz.flow.people import identity, seating
from pibuzz.flow.programme import proposal, speech
from pibuzz.flow.setup.options import (
    fitting,
    may_keep_the_players,
    needed,
    open_doubt,
    without_a_buzzer,
)
from pibuzz.flow.state import BoxState
from pibuzz.games import GAMES


def announce(state: BoxState, ctx: StepContext) -> None:
    advice = "" if state.setup.draft else state.rulebook.join_advice
    match state.stage:
        case _ if doubt := open_doubt(state):
            ctx.speak(identity.question(doubt, ctx))
            ctx.say("Press yes or no.")
        case "resume" if not state.match:
            ctx.say("The evening is not over, and your stars are safe.")
            ctx.say("Yes to go on with it. No to put it aside.")
        case "resume":
            if state.programme and state.programme.results:
                ctx.say("The evening is not over, and your stars are safe.")
            ctx.say("There is an unfinished game of {game}.", game=Text(state.rulebook.title))
            if lacking := without_a_buzzer(state):
                ctx.speak(
                    Counted(
                        "{names} has no button on this box, and will sit out.",
                        "{names} have no buttons on this box, and will sit out.",
                        len(lacking),
                        names=ctx.names(lacking),
                    )
                )
            ctx.say("Yes to resume it. No for a new game.")
        case "choose" if state.setup.draft:
            ctx.say("A whole evening: I choose the games, and keep one ranking.")
            ctx.say("Yes to play. No for another game.")
        case "plan" if state.setup.draft:
            speech.propose(state.setup.draft, ctx)
        case "choose":
            ctx.say(state.rulebook.title)
            ctx.say("Yes to play. No for another game.")
        case "join" if state.programme:
            ctx.speak(needed(state))
            ctx.say("Press your button to join.")
        case "join" if may_keep_the_players(state):
            ctx.say("Yes for the same players. Or each press your button to join.")
        case "join" if state.phones.eager and state.setup.joined:
            ctx.say("Scan the code to join.")
            if advice:
                ctx.say("To be partners, slap one after the other.")
            ctx.say("Then press yes.")
        case "join":
            ctx.say("Press your button to join.")
            if advice:
                ctx.say(advice)
            ctx.say("Then press yes.")
        case "format":
            _announce_the_format(state, ctx)


def _announce_the_format(state: BoxState, ctx: StepContext) -> None:
    proposed, sides = state.chosen_format, state.setup.teams
    if state.programme:
        speech.call_the_game(state.programme, state.setup.joined, ctx)
    if state.programme and not state.rulebook.lengths(proposed.name, len(state.setup.joined)):
        # The box would not have chosen it, so people may not know what it needs.
        ctx.speak_all(GAMES[state.setup.game].guide(proposed.name, ctx).idea[:1])
    if state.programme and proposed.in_teams:
        _introduce_new_teams(state, ctx)
    else:
        ctx.say(proposed.explanation)
        if proposed.in_teams and len(sides) > LONGEST_LIST:
            ctx.say("{n} teams.", n=len(sides))
        elif proposed.in_teams:
            ctx.speak_all(ctx.names(side.players) for side in sides)
    if proposed.in_teams and len(state.setup.joined) > SMALL_TABLE:
        ctx.say("Press your button to hear your team.")
    lacking = seating.without_a_phone(state, state.seats_of(state.setup.joined))
    if proposed.needs_page and lacking:
        ctx.say("No phone yet for {names}.", names=ctx.names(ctx.people.at(s).id for s in lacking))
    if state.programme:
        ctx.say("Yes to start. No for another game.")
    elif len(fitting(state)) > 1:
        ctx.say("Yes to start. No to play another way.")
    else:
        ctx.say("Yes to start.")
    if not teaching.is_teaching(teaching.at_the_start(state)):
        return
    if any(seat in ctx.on_phones for seat in state.seats_of(state.setup.joined)):
        ctx.say("For a practice turn, use your phone.")
    else:
        ctx.say("For a practice turn, hold your button down.")


def _introduce_new_teams(state: BoxState, ctx: StepContext) -> None:
    """Every name is read, unless they are many and each phone shows its own partners."""
    joined, sides = state.setup.joined, state.setup.teams
    ctx.say("{n} new teams!", n=len(sides))
    if len(joined) <= SMALL_TABLE or not proposal.table(state, joined).all_on_phones:
        ctx.speak_all(speech.each_name(side.players, ctx) for side in sides)
