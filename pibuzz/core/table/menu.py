"""The menu's transitions. `no` moves on, `yes` takes an item, and `menu` leaves from anywhere."""

from dataclasses import replace
from typing import Any

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.play import Play
from pibuzz.core.scene import Moment, Ruling, Scene
from pibuzz.core.settings import PAGE, Setting, in_points
from pibuzz.core.table import matches, setup
from pibuzz.core.table.items import Item, describe, items
from pibuzz.core.table.state import Menu, Table
from pibuzz.core.words import phrase

CONFIRMATIONS = {"end": phrase("End the game?"), "power_off": phrase("Power off?")}
CONTROL_NAMES = {YES: phrase("Yes"), NO: phrase("No"), MENU: phrase("Menu")}


def open_menu(table: Table, m: Moment) -> Table:
    m.hush()
    m.say("Menu")
    table = _offer(matches.stamped(table, m.now), items(table, m)[0], m)
    m.say("Yes to choose it. No for the next. Menu to go back.")
    return table


def close_menu(table: Table, m: Moment) -> Table:
    return matches.resume(table, m) if table.stage == "play" else setup.enter(table, table.stage, m)


def press(table: Table, menu: Menu, button: str, m: Moment) -> Table:
    if button == MENU:
        return close_menu(table, m)
    opened = menu.opened_at is not None
    if opened and menu.item == "test":
        return _test(table, menu, button, m)
    if opened and menu.item == "correct" and (menu.buttons or button != NO):
        return _correct(table, menu, button, m)
    if button in PLAYERS:
        return table
    m.hush()
    listed = items(table, m)
    at = position(listed, menu)
    if button == YES:
        return _take(table, menu, listed[at], m)
    stays = opened and menu.item in CONFIRMATIONS
    return _offer(table, listed[at if stays else (at + 1) % len(listed)], m)


def position(listed: list[Item], menu: Menu) -> int:
    return next((at for at, item in enumerate(listed) if item.key == menu.item), 0)


def with_setting(table: Table, setting: Setting[Any], value: object, m: Moment) -> Table:
    m.settings = table.settings.changed(setting, value)
    return replace(table, settings=m.settings)


def button_name(button: str, scene: Scene) -> str:
    return scene.name(button) if button in PLAYERS else scene.tr(CONTROL_NAMES[button])


def side_score(play: Play, button: str, m: Moment) -> str:
    side = play.side_of(button)
    return f"{m.names(side)}, {in_points(play.scores[play.sides.index(side)], m.words)}"


def _offer(table: Table, item: Item, m: Moment) -> Table:
    m.speak(f"{item.label}, {item.detail}" if item.detail else item.label)
    return replace(table, menu=Menu(item.key))


def _take(table: Table, menu: Menu, item: Item, m: Moment) -> Table:
    again = menu.opened_at is not None
    step = menu.step + 1 if again else 0
    if item.setting:
        return _turn_dial(table, item.setting, m)
    match item.key:
        case "undo":
            return matches.undo(table, m)
        case "skip":
            return _leave_with(table, m, lambda play, at: play.skip(at), Ruling.SKIP)
        case "end" if again:
            return _leave_with(table, m, lambda play, at: play.finish(at), Ruling.END)
        case "power_off" if again:
            m.say("Goodbye!")
            m.cues.power_off = True
        case "end" | "power_off":
            m.say(CONFIRMATIONS[item.key])
            m.say("Press yes to confirm.")
        case "choose":
            return setup.to_choice(table, m)
        case "page_off":
            table = replace(with_setting(table, PAGE, False, m), seats={}, request=None)
            return _offer(table, items(table, m)[-1], m)
        case "page":
            table = with_setting(table, PAGE, True, m)
            m.say("Scan the code with a phone on the same network.")
        case "scores" if table.play:
            table.play.say_scores(m)
        case "help":
            step %= len(table.rulebook.how_to_play)
            for tip in table.rulebook.how_to_play[step:]:
                m.say(tip)
        case "correct":
            m.say("Whose score? Press their button.")
        case "test":
            m.say("Press each button. Menu ends the test.")
        case action:
            return _leave_with(table, m, lambda play, at: play.act(action, at))
    return replace(table, menu=Menu(item.key, m.now, step))


def _leave_with(
    table: Table, m: Moment, change: matches.Change, ruling: Ruling | None = None
) -> Table:
    return matches.apply(matches.thawed(table, m), m, change, ruling)


def _turn_dial(table: Table, setting: Setting[Any], m: Moment) -> Table:
    options = list(setting.dial.options(m.library)) if setting.dial else []
    current = table.settings[setting]
    if current in options:
        value = options[(options.index(current) + 1) % len(options)]
    else:  # a value from the config file, between two of the dial's
        value = min((option for option in options if option > current), default=options[0])
    table = with_setting(table, setting, value, m)
    m.speak(describe(setting, value, m))
    return table


def _correct(table: Table, menu: Menu, button: str, m: Moment) -> Table:
    if table.play and button in table.play.buttons:
        m.hush()
        m.speak(side_score(table.play, button, m))
        if not menu.buttons:
            m.say("Yes adds. No takes away. Menu resumes.")
        return replace(table, menu=replace(menu, buttons=(button,)))
    if button in PLAYERS or not menu.buttons:
        return table
    m.hush()
    points = table.rulebook.correction * (1 if button == YES else -1)
    table = matches.correct(table, menu.buttons[0], points, m)
    if table.play:
        m.speak(side_score(table.play, menu.buttons[0], m))
    return table


def _test(table: Table, menu: Menu, button: str, m: Moment) -> Table:
    m.hush()
    if button in PLAYERS:
        m.chirp(button)
    m.speak(button_name(button, m))
    others = (each for each in menu.buttons if each != button)
    return replace(table, menu=replace(menu, buttons=(*others, button), opened_at=m.now))
