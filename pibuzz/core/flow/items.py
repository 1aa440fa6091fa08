"""Which items the menu has just now, and what they are called."""

from dataclasses import dataclass
from typing import Any

from pibuzz.core.context import Context, Ruling, StepContext
from pibuzz.core.flow.state import BoxState, Snapshot
from pibuzz.core.game import OVER, Game
from pibuzz.core.settings import LANGUAGE, PAGE, VOLUME, Setting
from pibuzz.core.words import phrase

_UNDONE = {
    Ruling.VERDICT: phrase("the verdict"),
    Ruling.BOO: phrase("the boo"),
    Ruling.REFUSED_HINT: phrase("the refused hint"),
    Ruling.FINDER: phrase("the finder"),
    Ruling.PENALTY: phrase("the penalty"),
    Ruling.TIME_OUT: phrase("the time-out"),
    Ruling.SKIP: phrase("the skip"),
    Ruling.CORRECTION: phrase("the score correction"),
    Ruling.END: phrase("ending the game"),
}
_LANGUAGE_NAME = phrase("English")  # each catalogue names its own language


@dataclass(frozen=True)
class Item:
    key: str
    label: str
    detail: str = ""
    setting: Setting[Any] | None = None


def items(state: BoxState, ctx: Context) -> list[Item]:
    game = state.game if state.stage == "play" else None
    unfinished = game if game and game.phase != OVER else None
    between_games = state.stage != "resume" and not unfinished
    found = []
    if game and state.match and state.match.undo:
        found.append(Item("undo", ctx.tr("Undo"), what_is_undone(state.match.undo[-1], ctx)))
    if state.game:
        found.append(Item("scores", ctx.tr("Scores")))
    if unfinished:
        if _can_skip(unfinished, ctx):
            found.append(Item("skip", ctx.tr(state.rulebook.skip_label)))
        found += [Item(key, ctx.tr(label)) for key, label in unfinished.actions().items()]
    if game:
        found.append(Item("correct", ctx.tr("Correct a score")))
    found += [_dial(VOLUME, ctx), _dial(LANGUAGE, ctx)]
    found.append(Item("help", ctx.tr("How to play"), ctx.tr(state.rulebook.title)))
    if unfinished:
        found.append(Item("end", ctx.tr("End the game")))
    found.append(Item("power_off", ctx.tr("Power off")))
    if between_games:
        found += [_dial(rule, ctx) for rule in state.rulebook.house_rules if rule.dial]
        found.append(Item("test", ctx.tr("Test the buttons")))
    if state.stage in ("join", "format"):
        found.append(Item("choose", ctx.tr("Choose another game")))
    on = state.settings[PAGE]
    found.append(Item("page", ctx.tr("Phones and TV"), "" if on else ctx.tr("turn on")))
    if on and (between_games or not state.chosen_format.needs_page):
        found.append(Item("page_off", ctx.tr("Phones and TV"), ctx.tr("turn off")))
    return found


def what_is_undone(snapshot: Snapshot, ctx: Context) -> str:
    what, button = ctx.tr(_UNDONE[snapshot.ruling]), snapshot.about or snapshot.game.owner
    personal = snapshot.ruling not in (Ruling.CORRECTION, Ruling.END, Ruling.SKIP)
    return f"{what} ({ctx.name(button)})" if button and personal else what


def describe(setting: Setting[Any], value: object, ctx: Context) -> str:
    if setting is LANGUAGE:
        return ctx.library.words.get(str(value), ctx.words).tr(_LANGUAGE_NAME)
    return setting.dial.describe(value, ctx.words) if setting.dial else str(value)


def _dial(setting: Setting[Any], ctx: Context) -> Item:
    label = ctx.tr(setting.dial.label) if setting.dial else setting.key
    return Item(setting.key, label, describe(setting, ctx.settings[setting], ctx), setting)


def _can_skip(game: Game, ctx: Context) -> bool:
    return game.skip(StepContext(game.since, ctx.settings, ctx.library)) is not game
