"""Holds a turn back while its player has no phone, and offers the table a way on."""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import HOST, NO, YES
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.rulebook import SKIP_ACTION
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Text
from pibuzz.flow.match import matches, playing
from pibuzz.flow.people import seating
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState


def prompt(state: BoxState, game: Game, seat: str, ctx: DrawContext) -> BoxPrompt:
    def remind(step: StepContext) -> BoxState:
        step.hush()
        _offer(state, seat, step)
        return state

    def borrow(lender: str, step: StepContext) -> BoxState:
        step.hush()
        step.sound(tones.PAIRED)
        if lender == HOST:
            step.say("{name}, take the host's phone.", name=step.button_name(seat))
        else:
            names = {"name": step.button_name(seat), "lender": step.button_name(lender)}
            step.say("{lender}, lend your phone to {name}.", **names)
        return seating.shared(state, seat, lender)

    skipping = Answer(Text("Skip"), partial(skip, state, game))
    answers: BoxAnswers = {seat: Answer("", remind), NO: skipping}
    if seating.stranded(state):
        with playing.game_context(state, ctx) as in_game:
            return Prompt(Screen(text=_gone(seat, ctx), clock=game.clock(in_game)), answers)
    lamps = () if state.chosen_format.needs_page else (seat,)
    if lamps:  # with no rack to show, a key or the host's phone can start it too
        answers[seat] = playing.prompt(state, game, ctx).answers.get(seat, answers[seat])
    if lender := _lender(state, seat):
        answers[YES] = Answer(Text("Borrow"), partial(borrow, lender))
    screen = Screen(text=Text("{name} has no phone", name=ctx.button_name(seat)))
    return Prompt(replace(screen, qr=ctx.phone_address), answers, lamps)


def skip(state: BoxState, game: Game, ctx: StepContext) -> BoxState:
    return matches.play(state, game.actions(ctx)[SKIP_ACTION].effect, ctx)


def follow(before: BoxState, state: BoxState, ctx: StepContext) -> None:
    """Called at the end of each step, which began with the state `before`."""
    was, seat = seating.awaited(before), seating.awaited(state)
    if seat and (seat != was or before.game is not state.game):
        _offer(state, seat, ctx)
    elif was and not (seat or seating.stranded(before)) and state.running is before.running:
        ctx.say("{name}, slap when you are ready.", name=ctx.button_name(was))


def _gone(seat: str, ctx: Context) -> Text:
    return Text("{name}: the phone with your tiles has gone.", name=ctx.button_name(seat))


def _offer(state: BoxState, seat: str, ctx: StepContext) -> None:
    if seating.stranded(state):
        ctx.speak(_gone(seat, ctx))
        ctx.say("Wake it, or press no to skip the turn with no penalty.")
        return
    ctx.say("Wait! {name} has no phone.", name=ctx.button_name(seat))
    is_asleep = seat in state.phones.dropped
    if is_asleep:
        ctx.say("If it is asleep, wake it.")
    if _lender(state, seat) and is_asleep:
        ctx.say("Or press yes to borrow one, or no to skip the turn.")
    elif _lender(state, seat):
        ctx.say("Scan the code to pair one. Or press yes to borrow one, or no to skip the turn.")
    else:
        ctx.say("Scan the code to pair one, or press no to skip the turn.")


def _lender(state: BoxState, seat: str) -> str | None:
    """The nearest player before this one who has a phone, since their turn is just over."""
    present = state.seats_of(state.game.present) if state.game else ()
    at = present.index(seat) if seat in present else 0
    seats = (*reversed(present[at:] + present[:at]), HOST)
    return next((seat for seat in seats if seat in state.phones.present), None)
