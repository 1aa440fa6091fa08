"""The menu's items that are about the box itself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import HOST, PLAYERS
from pibuzz.core.cues import PowerOff
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.settings import LANGUAGE, PAGE, TALK, VOLUME
from pibuzz.core.text import Text, phrase
from pibuzz.flow.appliance import ReportStatus
from pibuzz.flow.editions import TREE
from pibuzz.flow.menu import dials, report_view, usb_view, views, volume_view, wifi_view
from pibuzz.flow.menu.item import Item, asking, confirmed, dial
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import opened
from pibuzz.flow.people import roster, seating
from pibuzz.flow.state import BoxState


def for_the_box(state: BoxState, between_games: bool, ctx: Context) -> Iterator[Item]:
    volume = dial(state, VOLUME, ctx)
    if state.edition.has(TREE):
        volume = replace(volume, take=partial(volume_view.begin, state), view=volume_view.view)
    yield from (volume, dial(state, LANGUAGE, ctx), dial(state, TALK, ctx), _powering_off(state))
    yield from _for_the_page(state, between_games)
    yield from _for_an_installed_box(state)
    if between_games:
        test = asking(state, "test", phrase("Press each button. Menu ends the test."))
        if ctx.host_has_a_phone:
            test = asking(state, "test", phrase("Press each button"))
        yield Item("test", Text("Test the buttons"), test, views.button_test)
    if state.hardware.usb_plugged:
        learn, label = partial(usb_view.begin, state), Text("USB buttons")
        yield Item(usb_view.ITEM, label, learn, usb_view.view, Text("set them up"))


def power_off(state: BoxState, step: StepContext) -> BoxState:
    step.say("Goodbye!")
    step.requests.append(PowerOff())
    kept = state if state.unfinished or state.programme else roster.without_wins(state)
    return opened(kept, "power_off", step, step=1)


def _powering_off(state: BoxState) -> Item:
    question = phrase("Power off?")
    if state.hardware.report is ReportStatus.WRITING:
        question = phrase("My report is not ready. Power off?")
    return confirmed(state, "power_off", Text("Power off"), question, partial(power_off, state))


def _for_the_page(state: BoxState, between_games: bool) -> Iterator[Item]:
    def turn_on(step: StepContext) -> BoxState:
        step.speak_all(views.about_the_address(step, is_starting=not on))
        return opened(dials.with_setting(state, PAGE, True, step), "page", step)

    def turn_off(step: StepContext) -> BoxState:
        step.say("The page is turned off in the box's menu.")
        off = dials.with_setting(wifi_view.closed(state, step), PAGE, False, step)
        return seating.with_request(seating.freed(off, HOST, *PLAYERS), None).having(Menu("page"))

    on, label = state.settings[PAGE], Text("Phones and TV")
    detail = "" if on else Text("turn on")
    yield Item("page", label, turn_on, views.address, detail, interruptible=True)
    if on and (between_games or not state.match or not state.chosen_format.needs_page):
        yield Item("page_off", label, turn_off, detail=Text("turn off"), grave=True)


def _for_an_installed_box(state: BoxState) -> Iterator[Item]:
    if state.hardware.can_open_wifi:
        on, label = wifi_view.is_wanted(state), Text("Own Wi-Fi")
        offer = Text("what went wrong") if state.hardware.wifi_trouble else Text("turn on")
        take = partial(wifi_view.take, state)
        yield Item(
            wifi_view.ITEM, label, take, wifi_view.view, "" if on else offer, interruptible=True
        )
        if on:
            off = Item(wifi_view.OFF_ITEM, label, partial(wifi_view.turn_off, state))
            if state.phones.keys:
                off = confirmed(state, off.key, label, wifi_view.CUTS_PHONES_OFF, off.take)
            yield replace(off, detail=Text("turn off"))
    if state.hardware.can_report:
        label, take = Text("Health report"), partial(report_view.take, state)
        yield Item(report_view.ITEM, label, take, report_view.view, interruptible=True)
