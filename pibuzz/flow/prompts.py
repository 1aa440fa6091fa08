"""What the box is asking in any state, and the id of each person's part of it.

A phone's answer names the id that it was showing. Each seat has its own, which nobody else's move
changes, so any number of answers that come together all count.
"""

from dataclasses import replace
from functools import partial
from zlib import crc32

from pibuzz.core.buttons import HOST, MENU, NO, YES
from pibuzz.core.kit.context import DrawContext
from pibuzz.core.kit.prompt import Answer, Move, holding
from pibuzz.core.kit.screen import Choices
from pibuzz.core.text import Wording
from pibuzz.flow.match import playing
from pibuzz.flow.menu import cursor
from pibuzz.flow.people import latecomers, pairing, phoneless, seating
from pibuzz.flow.programme.prompting import evening_prompt
from pibuzz.flow.setup import prompting, stages
from pibuzz.flow.state import BoxPrompt, BoxState


def prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    asked = uncovered(state, ctx)
    if moves := latecomers.moves(state):
        asked = replace(asked, answers={**moves, **asked.answers})
    if request := state.phones.shown_request:
        asked = pairing.prompt(state, request, asked, ctx)
    if MENU in asked.answers:
        return asked
    toggle = Answer("", partial(stages.go_on if state.menu else cursor.open_menu, state))
    held = Answer("", partial(cursor.open_by_holding, state))
    return replace(asked, answers={**asked.answers, MENU: toggle, holding(MENU): held})


def uncovered(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    """The prompt, as it would be with no phone asking for a seat."""
    if state.menu:
        return cursor.prompt(state, state.menu, ctx)
    if state.running and (seat := seating.awaited(state)):
        return phoneless.prompt(state, state.running, seat, ctx)
    if state.running:
        return playing.prompt(state, state.running, ctx)
    return (
        prompting.doubt_prompt(state, ctx)
        or evening_prompt(state, ctx)
        or prompting.prompt(state, ctx)
    )


def choices(asked: BoxPrompt) -> Choices:
    """What each phone may answer."""
    found: dict[str, dict[str, Wording]] = {HOST: {YES: asked.label(YES), NO: asked.label(NO)}}
    for key, answer in asked.answers.items():
        if isinstance(key, Move):
            found.setdefault(key.player, {})[key.choice] = answer.label
    return found


def prompt_id(state: BoxState, offered: Choices, seat: str) -> str:
    asking = state.asking
    number = asking.prompts if seat == HOST else f"{asking.phases}.{asking.moves.get(seat, 0)}"
    # Time alone can change an answer, as when "Boo" becomes "Refuse": the labels tell those apart.
    labels = "\n".join(map(str, offered.get(seat, {}).values()))
    return f"{state.run}.{seat}.{number}.{crc32(labels.encode()):x}"


def renumbered(before: BoxState, after: BoxState) -> BoxState:
    """Gives a prompt a new number if it is now about something else."""
    asking = after.asking
    if has_moved_on(before, after) or before.phones.shown_request != after.phones.shown_request:
        asking = replace(asking, prompts=asking.prompts + 1)
    if before.moment != after.moment:
        asking = replace(asking, phases=asking.phases + 1)
    return after if asking is after.asking else after.having(asking)


def has_moved_on(before: BoxState, after: BoxState) -> bool:
    return _subject(before) != _subject(after)


def _subject(state: BoxState) -> tuple[object, ...]:
    menu = state.menu  # an idle slap in its list asks nothing new
    menu = replace(menu, buttons=()) if menu and menu.taken_at is None else menu
    rulings = state.match and (state.match.id, len(state.match.undo))
    return replace(state.setup, since=0), menu, state.moment, rulings
