"""A phone's request for a seat, as a prompt that covers another."""

from dataclasses import replace

from pibuzz.core import tones
from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.context import DrawContext, StepContext
from pibuzz.core.display import Screen
from pibuzz.core.flow.playing import game_context
from pibuzz.core.flow.state import HOST, BoxState, Request
from pibuzz.core.prompt import Answer, Prompt


def may_cover(
    state: BoxState, request: Request, covered: Prompt[BoxState], ctx: DrawContext
) -> bool:
    """Never while the game has a use for the press that would agree."""
    if request.postponed or not covered.interruptible:
        return False
    if (game := state.running) is None or game.over:
        return True
    with game_context(state, ctx) as in_game:
        return (YES if request.seat == HOST else request.seat) not in game.answers(in_game)


def announce(request: Request, ctx: StepContext) -> None:
    if request.seat == HOST:
        ctx.say("A phone asks to be the host. Press yes to agree.")
    else:
        name = ctx.name(request.seat)
        ctx.say("A phone asks to be {name}. Press that button to agree.", name=name)


def prompt(
    state: BoxState, request: Request, covered: Prompt[BoxState], ctx: DrawContext
) -> Prompt[BoxState]:
    def agree(step: StepContext) -> BoxState:
        step.hush()
        step.sound(tones.PAIRED)
        return replace(state, request=None, seats={**state.seats, request.seat: request.key})

    def refuse(step: StepContext) -> BoxState:
        step.say("Phone refused.")
        return replace(state, request=None)

    def postpone(step: StepContext) -> BoxState:
        step.say("The phone will wait.")
        return replace(state, request=replace(request, shown=False, postponed=True))

    # The other players' buttons go on working, so that no slap is lost.
    slaps = {b: answer for b, answer in covered.answers.items() if b in PLAYERS and not state.menu}
    answers = {**slaps, NO: Answer(ctx.tr("Refuse"), refuse)}
    screen = Screen(title=ctx.tr("A phone asks"), count=str(request.code))
    if request.seat == HOST:
        answers[YES] = Answer(ctx.tr("Agree"), agree)
        return Prompt(replace(screen, text=ctx.tr("to be the host")), answers)
    answers |= {YES: Answer(ctx.tr("Later"), postpone), request.seat: Answer("", agree)}
    text = ctx.tr("{name}: press your button", name=ctx.name(request.seat))
    return Prompt(replace(screen, text=text), answers, (request.seat,))
