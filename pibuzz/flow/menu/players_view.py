"""The menu's view in which someone joins, sits out or leaves.

A player's button brings up the likeliest change for them, and no, or that button again, brings up
the next. Yes makes the change and resumes the game.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt, holding
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Refused, Text, phrase
from pibuzz.core.units import SECOND
from pibuzz.flow import repeats
from pibuzz.flow.editions import TREE
from pibuzz.flow.match import matches
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people.changes import changes, news, seats_in_play
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState

ITEM = "players"
_A_SHORT_LINE = 2 * SECOND
_CONFIRM = phrase("Press yes to confirm.")
BETWEEN_INVITATIONS = 20 * SECOND  # so that someone who drums on a button is told only once


def is_open(state: BoxState) -> bool:
    """Elsewhere in the set-up, people join by a press."""
    return bool(state.in_play or (state.programme and state.stage == "format"))


def view(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    answers = choosing(state) | {NO: onward}
    screen = Screen(title=Text("Players"), text=Text("Who? Press their button."))
    if menu.buttons:
        found = changes(state, menu.buttons[0], ctx)
        at = menu.step % len(found)
        screen = replace(screen, text=found[at].text)
        if found[at].make:
            screen = replace(screen, text=Text("{question}?", question=found[at].text))
            answers[YES] = Answer(Text("OK"), partial(_confirm, state, menu.buttons[0], at))
        # Never on to the menu's next item, which a yes meant for this view would then take.
        answers[NO] = Answer(Text("Cancel"), partial(ask_who, state))
        if at + 1 < len(found):
            answers[NO] = Answer(Text("Another"), partial(choose, state, menu.buttons[0]))
        if len(found) > 1:
            screen = replace(screen, corner=f"{at + 1}/{len(found)}")
    return Prompt(screen, answers, menu.buttons)


def ask_who(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.say("Who? Press their button.")
    return state.having(Menu(ITEM, taken_at=ctx.now))


def choosing(state: BoxState) -> BoxAnswers:
    return {seat: Answer("", partial(choose, state, seat)) for seat in PLAYERS}


def shortcuts(state: BoxState) -> BoxAnswers:
    """The ways here from the rest of the menu.

    Players slap idly during a pause, which must not take the menu from whoever is using it. So
    someone who is playing has to hold their button down.
    """
    answers = choosing(state)
    for seat in seats_in_play(state):
        answers[holding(seat)] = answers[seat]
        answers[seat] = Answer("", partial(_tapped, state, seat))
    return answers


def _tapped(state: BoxState, seat: str, ctx: StepContext) -> BoxState:
    """Until they have been told how, a yes that follows may be theirs, meant for sitting out."""
    told = tell_how(state, seat, _how_to_sit_out(seat, ctx), ctx)
    if told is state or not (state.menu and state.edition.has(TREE)):
        return told
    return told.having(replace(state.menu, buttons=(seat,)))


def tell_again(state: BoxState, seats: Sequence[str], ctx: StepContext) -> BoxState:
    ctx.say(_how_to_sit_out(seats[0], ctx), name=ctx.button_name(seats[0]))
    ctx.say("To undo, press yes again.")
    return state.having(Menu("undo"))


def _how_to_sit_out(seat: str, ctx: Context) -> str:
    if seat in ctx.on_phones:
        return phrase("{name}, you can sit out on your phone.")
    return phrase("{name}, hold your button down to sit out or leave.")


def tell_how(state: BoxState, seat: str, template: str, ctx: StepContext) -> BoxState:
    return tell_once(state, seat, Text(template, name=ctx.button_name(seat)), ctx)


def tell_once(state: BoxState, seat: str, told: Text, ctx: StepContext) -> BoxState:
    told_at = state.speech.invited_at
    if seat in told_at and ctx.now < told_at[seat] + BETWEEN_INVITATIONS:
        return state
    state = state.having(replace(state.speech, invited_at={**told_at, seat: ctx.now}))
    return state.noting(told)


def choose(state: BoxState, seat: str, ctx: StepContext) -> BoxState:
    found = changes(state, seat, ctx)
    again = state.menu and state.menu.item == ITEM and state.menu.buttons == (seat,)
    step = (state.menu.step + 1) % len(found) if state.menu and again else 0
    ctx.hush()
    if found[step].make is None:
        ctx.speak(found[step].text)
    else:
        ctx.say("{question}?", question=found[step].text)
        more = step + 1 < len(found)
        ctx.say(phrase("Yes to confirm. No for another choice.") if more else _CONFIRM)
    menu = Menu(ITEM, taken_at=ctx.now, step=step, buttons=(seat,))
    return repeats.deafened(state.having(menu), ctx.now)


def change_by_phone(state: BoxState, seat: str, at: int, ctx: StepContext) -> BoxState:
    """A paused game stays paused."""
    state = matches.stamped(state, ctx.now)
    found = changes(state, seat, ctx)
    text, make = found[min(at, len(found) - 1)]
    if make is None:
        raise Refused("{cause}", cause=text)
    if at >= len(found):
        raise Refused("That move cannot be made now.")
    if not state.menu:
        return _confirm(state, seat, at, ctx)
    changed = make(ctx)
    return changed.noting(*news(state, changed, text, ctx))


def _confirm(state: BoxState, seat: str, at: int, ctx: StepContext) -> BoxState:
    text, make = changes(state, seat, ctx)[at]
    changed = make(ctx) if make else state
    told_how = {each: time for each, time in state.speech.invited_at.items() if each != seat}
    game, told = changed.game, news(state, changed, text, ctx)
    # A phase that ends by itself would cut the news off, so what does not fit in it waits.
    room = game.span // _A_SHORT_LINE if game and game.phase in game.rulebook.restarting else None
    ctx.speak_all(told[:room])
    changed = changed.having(replace(changed.speech, invited_at=told_how))
    return stages.go_on(changed.noting(*told[len(told[:room]) :]), ctx)
