"""A show of hands on a verdict, with the game paused: first those for it, then those against.

A slap is a raised hand, and a phone may also answer either way at any time. Whoever does neither
abstains, so a dead phone sways nothing. The result is given as the verdict, which can be undone.
"""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.prompt import Answer, Move, Prompt
from pibuzz.core.kit.rulebook import VERDICT
from pibuzz.core.kit.screen import Clock, Screen
from pibuzz.core.text import Text
from pibuzz.core.units import SECOND
from pibuzz.flow.match import matches, undo
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import showing
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState

ITEM = "vote"
ROUNDS = ("for", "against", "result")
_FOR, _AGAINST, _RESULT = range(3)
_LENGTHS = (8 * SECOND, 6 * SECOND, 4 * SECOND)
_LATE_HANDS = 1 * SECOND  # a slap this early in a round was meant for what came before
_QUESTIONS = (Text("Slap if it counts."), Text("Now slap if it does not count."))


def disputed(state: BoxState) -> Game | None:
    """The game at the verdict that is awaited, or else at the one that was the latest ruling."""
    if (match := state.in_play) is None:
        return None
    if match.game.phase == match.game.rulebook.verdict:
        return match.game
    return match.undo[-1].game if match.undo and match.undo[-1].ruling == VERDICT.name else None


def under_way(state: BoxState) -> Menu | None:
    return showing(state, ITEM)


def due(state: BoxState) -> int | None:
    menu = under_way(state)
    return (menu.taken_at or 0) + _LENGTHS[menu.step] if menu else None


def begin(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    judged = disputed(state)
    ctx.say("A vote on {names}.", names=ctx.names(judged.claimants if judged else ()))
    ctx.speak(_QUESTIONS[_FOR])
    return matches.stamped(state, ctx.now).having(Menu(ITEM, taken_at=ctx.now))


def go_on(state: BoxState, menu: Menu, ctx: StepContext) -> BoxState:
    """Ends the present round."""
    if menu.step == _RESULT:
        return _carried_out(state, menu, ctx)
    ctx.hush()
    step = _AGAINST if menu.step == _FOR and _yet_to_vote(state, menu) else _RESULT
    ctx.sound(tones.REOPEN)
    ctx.speak_all((_tally(menu), _outcome(menu)) if step == _RESULT else (_QUESTIONS[step],))
    return state.having(replace(menu, step=step, taken_at=ctx.now))


def view(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    def vote(seat: str, in_favour: bool, step: StepContext) -> BoxState:
        step.chirp(state.people.at(seat).id)
        hands = (menu.buttons + (seat,) * in_favour, menu.against + (seat,) * (not in_favour))
        counted = replace(menu, buttons=hands[0], against=hands[1])
        return state.having(counted) if len(waiting) > 1 else go_on(state, counted, step)

    answers: BoxAnswers = {NO: Answer(Text("Cancel"), partial(matches.resume, state))}
    if menu.step == _RESULT:
        answers[YES] = Answer(Text("OK"), partial(go_on, state, menu))
        return Prompt(Screen(title=_tally(menu), text=_outcome(menu)), answers)
    waiting, opened_at = _yet_to_vote(state, menu), menu.taken_at or 0
    may_slap = () if ctx.before(opened_at + _LATE_HANDS) else waiting
    answers |= {seat: Answer("", partial(vote, seat, menu.step == _FOR)) for seat in may_slap}
    for seat in waiting:
        answers[Move(seat, "for")] = Answer(Text("It counts"), partial(vote, seat, True))
        answers[Move(seat, "against")] = Answer(Text("It doesn't"), partial(vote, seat, False))
    length = _LENGTHS[menu.step]
    clock = Clock(ctx.seconds_until(opened_at + length), length // SECOND)
    return Prompt(
        Screen(title=_tally(menu), text=_QUESTIONS[menu.step], clock=clock), answers, may_slap
    )


def _yet_to_vote(state: BoxState, menu: Menu) -> list[str]:
    voters = state.seats_of(state.game.present if state.game else ())
    return [seat for seat in voters if seat not in (*menu.buttons, *menu.against)]


def _tally(menu: Menu) -> Text:
    return Text("For: {n}. Against: {others}.", n=len(menu.buttons), others=len(menu.against))


def _outcome(menu: Menu) -> Text:
    if len(menu.buttons) == len(menu.against):
        return Text("A tie changes nothing.") if menu.buttons else Text("Nobody voted.")
    counts = len(menu.buttons) > len(menu.against)
    return Text("It counts!") if counts else Text("It does not count.")


def _carried_out(state: BoxState, menu: Menu, ctx: StepContext) -> BoxState:
    match, judged = state.match, disputed(state)
    if not (match and judged) or len(menu.buttons) == len(menu.against):
        return matches.resume(state, ctx)
    counts = len(menu.buttons) > len(menu.against)
    if judged is not match.game:
        side = judged.sides.index(judged.side_of(judged.owner))
        if counts == (match.game.scores[side] > judged.scores[side]):  # so it was ruled already
            return matches.resume(state, ctx)
        state = undo.undo(state, match, ctx.rehearsal())
    state = matches.unpaused(state, ctx)
    glance = state.in_game(state.context(DrawContext, ctx.now, ctx.library))
    verdict = (state.game or judged).answers(glance)[YES if counts else NO]
    state = matches.play(state, verdict.effect, ctx)
    # If the table had moved on, it must hear which letter or question is open again.
    is_reopened = state.game and state.game.phase in judged.rulebook.racing and not counts
    return matches.resume(state, ctx) if is_reopened and judged is not match.game else state
