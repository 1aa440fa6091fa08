"""The box's own Wi-Fi: turning it on and off, and the menu's view that shows how to join it.

The core only changes the setting. The daemon follows that, and tells what came of it.
"""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.faults import Fault
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.screen import Screen
from pibuzz.core.settings import PAGE, WIFI
from pibuzz.core.text import Joined, Text, phrase
from pibuzz.flow.appliance import Network, Trouble
from pibuzz.flow.menu import dials
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import confirmation, opened, showing
from pibuzz.flow.state import BoxAnswer, BoxPrompt, BoxState

ITEM, OFF_ITEM = "wifi", "wifi_off"
CUTS_PHONES_OFF = phrase("Phones will be cut off. Go on?")
_EXPLANATIONS = {
    Trouble.NO_RADIO: Text("I cannot find a Wi-Fi radio that works."),
    Trouble.NO_HOTSPOT: Text("My Wi-Fi radio cannot open a network."),
    Trouble.NO_SOFTWARE: Text("My Wi-Fi needs a program that is missing or stopped."),
    Trouble.PAGE_HOST: Text("My settings keep the page off my own Wi-Fi."),
    Trouble.REFUSED: Text("My Wi-Fi would not open."),
    Trouble.LOST: Text("My Wi-Fi has stopped."),
}


def is_wanted(state: BoxState) -> bool:
    return state.settings[WIFI] and state.hardware.wifi_trouble is None


def take(state: BoxState, ctx: StepContext) -> BoxState:
    if state.hardware.wifi_trouble:  # it failed while nobody was on this view
        ctx.speak(_EXPLANATIONS[state.hardware.wifi_trouble])
        return opened(state, ITEM, ctx)
    if state.hardware.network:
        ctx.say("Scan the code to join it. Press yes to hear the password.")
        return opened(state, ITEM, ctx)
    if state.phones.keys and not is_wanted(state):
        ctx.say(CUTS_PHONES_OFF)
        ctx.say("Press yes to confirm.")
        return opened(state, ITEM, ctx)
    return _turn_on(state, ctx)


def turn_off(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    return closed(state, ctx).having(Menu(ITEM))


def closed(state: BoxState, ctx: StepContext) -> BoxState:
    if is_wanted(state):
        ctx.say("My Wi-Fi is off. I go back to the home network, if there is one.")
    if state.settings[WIFI]:
        state = dials.with_setting(state, WIFI, False, ctx)
    return _having(state, None, state.hardware.wifi_trouble)


def with_the_page(state: BoxState, ctx: StepContext) -> BoxState:
    """The network is there for the page, even if the settings file asks only for the network."""
    return dials.with_setting(state, PAGE, True, ctx) if state.settings[WIFI] else state


def has_opened(state: BoxState, network: Network, ctx: StepContext) -> BoxState:
    if not is_wanted(state):
        return state
    told = [Text("My Wi-Fi is ready.")]
    if showing(state, ITEM):
        ctx.sound(tones.PAIRED)
        told.append(Text("Scan the code to join it. Press yes to hear the password."))
    return _having(state, network).noting(*told)


def has_failed(state: BoxState, trouble: Trouble) -> BoxState:
    """The setting stays on, so a failure that nobody saw is tried again at the next power-on."""
    if not is_wanted(state):
        return state
    menu = Menu(ITEM) if state.menu and state.menu.item == OFF_ITEM else state.menu
    return _having(replace(state, menu=menu), None, trouble).noting(_EXPLANATIONS[trouble])


def follow(before: BoxState, state: BoxState, ctx: StepContext) -> BoxState:
    """Someone who reads of a failure here, and moves on, has given up."""
    if before.hardware.wifi_trouble and showing(before, ITEM) and not showing(state, ITEM):
        return _having(closed(state, ctx), None)
    return state


def fault(trouble: Trouble) -> Fault:
    return Fault(Text("No Wi-Fi"), _EXPLANATIONS[trouble], in_full=True)


def faults(state: BoxState) -> list[Fault]:
    trouble = state.hardware.wifi_trouble
    return [fault(trouble)] if trouble and not showing(state, ITEM) else []


def view(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    if network := state.hardware.network:
        say_it = Answer(Text("Hear it"), partial(_read_out, state, network))
        shown = Screen(text=Joined(network.name, Text("Password"), network.password, by="\n"))
        return Prompt(replace(shown, qr=network.code), {YES: say_it, NO: onward})
    if state.hardware.wifi_trouble:
        text = _EXPLANATIONS[state.hardware.wifi_trouble]
        again = Answer(Text("Try again"), partial(_turn_on, state))
        return Prompt(Screen(text=text), {YES: again, NO: onward})
    if not is_wanted(state):
        return confirmation(CUTS_PHONES_OFF, partial(_turn_on, state), state, menu, onward, ctx)
    return Prompt(Screen(title=Text("Own Wi-Fi"), text=Text("Opening…")), {NO: onward})


def _turn_on(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.say("I am opening my own Wi-Fi. Phones and the TV will have to join it.")
    on = with_the_page(dials.with_setting(state, WIFI, True, ctx), ctx)
    return opened(_having(on, on.hardware.network), ITEM, ctx)


def _read_out(state: BoxState, network: Network, ctx: StepContext) -> BoxState:
    """For a box with no screen."""
    ctx.hush()
    ctx.say("The network's name ends in: {digits}", digits=Joined(*network.name[-4:], by=", "))
    groups = (Joined(*network.password[at : at + 4], by=", ") for at in (0, 4, 8))
    ctx.say("The password is: {digits}", digits=Joined(*groups, by=". "))
    return state


def _having(state: BoxState, network: Network | None, trouble: Trouble | None = None) -> BoxState:
    return state.having(replace(state.hardware, network=network, wifi_trouble=trouble))
