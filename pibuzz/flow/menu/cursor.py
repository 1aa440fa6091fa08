"""Moving through the menu: no goes to the next item, yes takes one, and menu leaves it."""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt, holding
from pibuzz.core.kit.screen import MenuList, Row, Screen
from pibuzz.core.library import Library
from pibuzz.core.text import Text, Wording
from pibuzz.flow.editions import TREE
from pibuzz.flow.match import matches
from pibuzz.flow.menu import players_view, tree, views
from pibuzz.flow.menu.item import Item
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState

_HOW = Text("Yes to choose it. No for the next. Menu to leave.")


def pause(state: BoxState, ctx: StepContext) -> BoxState:
    """As a phone does it, which has its own way to each item."""
    ctx.hush()
    top = tree.levels(state, ctx)[0]
    ctx.speak(title(state, top))
    return matches.stamped(state, ctx.now).having(Menu(top.items[0].key))


def open_menu(state: BoxState, ctx: StepContext) -> BoxState:
    state = pause(state, ctx)
    ctx.speak_all((current(state, ctx).spoken, _HOW))
    return state


def open_by_holding(state: BoxState, ctx: StepContext) -> BoxState:
    """As on a telephone, a long press leads to the volume and the power."""
    state = matches.stamped(state, ctx.now)
    if not state.edition.has(TREE):
        return views.open_rules(state, ctx)
    state = tree.offer(state, current(state.having(Menu(tree.BOX)), ctx).inside[0], ctx)
    ctx.speak(_HOW)
    return state


def settled(state: BoxState, ctx: StepContext) -> BoxState:
    """If a phone has made the item under the cursor vanish, the cursor goes to a harmless one."""
    if state.menu is None:
        return state
    offered = keys(state, ctx.library)
    harmless = next(key for key in offered if key != "undo")
    return state if state.menu.item in offered else state.having(Menu(harmless))


def keys(state: BoxState, library: Library) -> list[str]:
    found = tree.levels(state, state.context(Context, 0, library))
    return [item.key for level in found for item in level.items]


def take(state: BoxState, key: str, ctx: StepContext) -> BoxState:
    """Opens the menu if need be, and takes this item."""
    ctx.hush()
    return current(matches.stamped(state, ctx.now).having(Menu(key)), ctx).take(ctx)


def place(state: BoxState, ctx: Context) -> tuple[tree.Level, int]:
    return tree.place(tree.levels(state, ctx), state.menu.item if state.menu else "")


def current(state: BoxState, ctx: Context) -> Item:
    level, at = place(state, ctx)
    return level.items[at]


def title(state: BoxState, level: tree.Level) -> Wording:
    if level.group:
        return level.group.label
    return Text("Paused") if state.in_play and state.unfinished else Text("Menu")


def prompt(state: BoxState, menu: Menu, ctx: DrawContext) -> BoxPrompt:
    level, at = place(state, ctx)
    listed, item = level.items, level.items[at]
    onward = Answer(Text("Next"), partial(tree.offer, state, listed[(at + 1) % len(listed)]))
    if item.view and menu.taken_at is not None:
        shown, from_a_phone = item.view(state, menu, onward, ctx), state.edition.has(TREE)
        return replace(shown, host_may_answer=from_a_phone, interruptible=item.interruptible)
    rows = MenuList(Row(each.label, each.detail, each is item) for each in listed)
    screen = Screen(title=title(state, level), corner=f"{at + 1}/{len(listed)}", rows=rows)
    answers: BoxAnswers = {YES: Answer(Text(item.yes), item.take), NO: onward}
    # Holding no goes back one item. The press that began the hold has already gone forward one.
    answers[holding(NO)] = Answer("", partial(tree.offer, state, listed[(at - 2) % len(listed)]))
    if players_view.is_open(state):
        here = item.key == players_view.ITEM
        answers |= players_view.choosing(state) if here else players_view.shortcuts(state)
    if item.key == "undo" and menu.buttons:
        answers[YES] = Answer(Text("Sure?"), partial(players_view.tell_again, state, menu.buttons))
    return Prompt(screen, answers, host_may_answer=False)
