"""The menu's transitions. `no` moves on, `yes` takes an item, and `menu` leaves from anywhere."""

from dataclasses import replace
from typing import Any

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.context import Context, Ruling, StepContext
from pibuzz.core.flow import matches, setup
from pibuzz.core.flow.items import Item, describe, items
from pibuzz.core.flow.state import BoxState, Menu
from pibuzz.core.game import Game
from pibuzz.core.settings import PAGE, Setting, in_points
from pibuzz.core.words import phrase

CONFIRMATIONS = {"end": phrase("End the game?"), "power_off": phrase("Power off?")}
CONTROL_NAMES = {YES: phrase("Yes"), NO: phrase("No"), MENU: phrase("Menu")}


def open_menu(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    ctx.say("Menu")
    state = _offer(matches.stamped(state, ctx.now), items(state, ctx)[0], ctx)
    ctx.say("Yes to choose it. No for the next. Menu to go back.")
    return state


def close_menu(state: BoxState, ctx: StepContext) -> BoxState:
    return (
        matches.resume(state, ctx)
        if state.stage == "play"
        else setup.enter(state, state.stage, ctx)
    )


def press(state: BoxState, menu: Menu, button: str, ctx: StepContext) -> BoxState:
    if button == MENU:
        return close_menu(state, ctx)
    opened = menu.opened_at is not None
    if opened and menu.item == "test":
        return _test(state, menu, button, ctx)
    if opened and menu.item == "correct" and (menu.buttons or button != NO):
        return _correct(state, menu, button, ctx)
    if button in PLAYERS:
        return state
    ctx.hush()
    listed = items(state, ctx)
    at = position(listed, menu)
    if button == YES:
        return _take(state, menu, listed[at], ctx)
    stays = opened and menu.item in CONFIRMATIONS
    return _offer(state, listed[at if stays else (at + 1) % len(listed)], ctx)


def position(listed: list[Item], menu: Menu) -> int:
    return next((at for at, item in enumerate(listed) if item.key == menu.item), 0)


def with_setting(
    state: BoxState, setting: Setting[Any], value: object, ctx: StepContext
) -> BoxState:
    ctx.settings = state.settings.changed(setting, value)
    return replace(state, settings=ctx.settings)


def button_name(button: str, ctx: Context) -> str:
    return ctx.name(button) if button in PLAYERS else ctx.tr(CONTROL_NAMES[button])


def side_score(game: Game, button: str, ctx: StepContext) -> str:
    side = game.side_of(button)
    return f"{ctx.names(side)}, {in_points(game.scores[game.sides.index(side)], ctx.words)}"


def _offer(state: BoxState, item: Item, ctx: StepContext) -> BoxState:
    ctx.speak(f"{item.label}, {item.detail}" if item.detail else item.label)
    return replace(state, menu=Menu(item.key))


def _take(state: BoxState, menu: Menu, item: Item, ctx: StepContext) -> BoxState:
    again = menu.opened_at is not None
    step = menu.step + 1 if again else 0
    if item.setting:
        return _turn_dial(state, item.setting, ctx)
    match item.key:
        case "undo":
            return matches.undo(state, ctx)
        case "skip":
            return _leave_with(state, ctx, lambda game, at: game.skip(at), Ruling.SKIP)
        case "end" if again:
            return _leave_with(state, ctx, lambda game, at: game.finish(at), Ruling.END)
        case "power_off" if again:
            ctx.say("Goodbye!")
            ctx.cues.power_off = True
        case "end" | "power_off":
            ctx.say(CONFIRMATIONS[item.key])
            ctx.say("Press yes to confirm.")
        case "choose":
            return setup.to_choice(state, ctx)
        case "page_off":
            state = replace(with_setting(state, PAGE, False, ctx), seats={}, request=None)
            return _offer(state, items(state, ctx)[-1], ctx)
        case "page":
            state = with_setting(state, PAGE, True, ctx)
            ctx.say("Scan the code with a phone on the same network.")
        case "scores" if state.game:
            state.game.say_scores(ctx)
        case "help":
            step %= len(state.rulebook.how_to_play)
            for tip in state.rulebook.how_to_play[step:]:
                ctx.say(tip)
        case "correct":
            ctx.say("Whose score? Press their button.")
        case "test":
            ctx.say("Press each button. Menu ends the test.")
        case action:
            return _leave_with(state, ctx, lambda game, at: game.act(action, at))
    return replace(state, menu=Menu(item.key, ctx.now, step))


def _leave_with(
    state: BoxState, ctx: StepContext, change: matches.Change, ruling: Ruling | None = None
) -> BoxState:
    return matches.apply(matches.thawed(state, ctx), ctx, change, ruling)


def _turn_dial(state: BoxState, setting: Setting[Any], ctx: StepContext) -> BoxState:
    options = list(setting.dial.options(ctx.library)) if setting.dial else []
    current = state.settings[setting]
    if current in options:
        value = options[(options.index(current) + 1) % len(options)]
    else:  # a value from the config file, between two of the dial's
        value = min((option for option in options if option > current), default=options[0])
    state = with_setting(state, setting, value, ctx)
    ctx.speak(describe(setting, value, ctx))
    return state


def _correct(state: BoxState, menu: Menu, button: str, ctx: StepContext) -> BoxState:
    if state.game and button in state.game.buttons:
        ctx.hush()
        ctx.speak(side_score(state.game, button, ctx))
        if not menu.buttons:
            ctx.say("Yes adds. No takes away. Menu resumes.")
        return replace(state, menu=replace(menu, buttons=(button,)))
    if button in PLAYERS or not menu.buttons:
        return state
    ctx.hush()
    points = state.rulebook.correction * (1 if button == YES else -1)
    state = matches.correct(state, menu.buttons[0], points, ctx)
    if state.game:
        ctx.speak(side_score(state.game, menu.buttons[0], ctx))
    return state


def _test(state: BoxState, menu: Menu, button: str, ctx: StepContext) -> BoxState:
    ctx.hush()
    if button in PLAYERS:
        ctx.chirp(button)
    ctx.speak(button_name(button, ctx))
    others = (each for each in menu.buttons if each != button)
    return replace(state, menu=replace(menu, buttons=(*others, button), opened_at=ctx.now))
