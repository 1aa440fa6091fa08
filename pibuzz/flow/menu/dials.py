"""Changing a setting on the box, from the menu or from a phone."""

from dataclasses import replace
from typing import Any, TypeVar

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.library import KIDS
from pibuzz.core.settings import DECK, LANGUAGE, QUESTION_SET, Setting, set_title
from pibuzz.core.text import Text, Wording, phrase
from pibuzz.flow.state import BoxState

T = TypeVar("T")
_LANGUAGE_NAME = phrase("English")  # each catalogue names its own language


def with_setting(state: BoxState, setting: Setting[T], value: T, ctx: StepContext) -> BoxState:
    new_language = setting is LANGUAGE and value != state.settings[LANGUAGE]
    ctx.settings = state.settings.changed(setting, value)
    rules = {key: each for key, each in state.setup.rules.items() if key != setting.key}
    # What people ask for comes before the length that an evening had chosen.
    state = replace(state, settings=ctx.settings, setup=replace(state.setup, rules=rules))
    if new_language and state.game and not state.game.over and state.rulebook.language_advice:
        return state.noting(Text(state.rulebook.language_advice))
    return state


def turn(state: BoxState, setting: Setting[Any], ctx: StepContext) -> BoxState:
    options = setting.options(ctx.library)
    current = state.settings[setting]
    if current in options:
        value = options[(options.index(current) + 1) % len(options)]
    else:  # a value from the config file, between two of the dial's
        value = min((option for option in options if option > current), default=options[0])
    state = with_setting(state, setting, value, ctx)
    ctx.speak(describe(setting, value, ctx))
    return state


def describe(setting: Setting[Any], value: object, ctx: Context) -> Wording:
    if setting is LANGUAGE:
        return ctx.library.words.get(str(value), ctx.words).tr(_LANGUAGE_NAME)
    if setting is DECK and value == KIDS and ctx.library.is_built_in(KIDS):
        return Text("children")
    if setting is QUESTION_SET:
        return set_title(str(value), ctx.library)
    return setting.describe(value)
