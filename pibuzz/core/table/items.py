"""Which items the menu has just now, and what they are called."""

from dataclasses import dataclass
from typing import Any

from pibuzz.core.play import OVER, Play
from pibuzz.core.scene import Moment, Ruling, Scene
from pibuzz.core.settings import LANGUAGE, PAGE, VOLUME, Setting
from pibuzz.core.table.state import Snapshot, Table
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


def items(table: Table, scene: Scene) -> list[Item]:
    play = table.play if table.stage == "play" else None
    unfinished = play if play and play.phase != OVER else None
    between_games = table.stage != "resume" and not unfinished
    found = []
    if play and table.match and table.match.undo:
        found.append(Item("undo", scene.tr("Undo"), what_is_undone(table.match.undo[-1], scene)))
    if table.play:
        found.append(Item("scores", scene.tr("Scores")))
    if unfinished:
        if _can_skip(unfinished, scene):
            found.append(Item("skip", scene.tr(table.rulebook.skip_label)))
        found += [Item(key, scene.tr(label)) for key, label in unfinished.actions().items()]
    if play:
        found.append(Item("correct", scene.tr("Correct a score")))
    found += [_dial(VOLUME, scene), _dial(LANGUAGE, scene)]
    found.append(Item("help", scene.tr("How to play"), scene.tr(table.rulebook.title)))
    if unfinished:
        found.append(Item("end", scene.tr("End the game")))
    found.append(Item("power_off", scene.tr("Power off")))
    if between_games:
        found += [_dial(rule, scene) for rule in table.rulebook.house_rules if rule.dial]
        found.append(Item("test", scene.tr("Test the buttons")))
    if table.stage in ("join", "format"):
        found.append(Item("choose", scene.tr("Choose another game")))
    on = table.settings[PAGE]
    found.append(Item("page", scene.tr("Phones and TV"), "" if on else scene.tr("turn on")))
    if on and (between_games or not table.chosen_format.needs_page):
        found.append(Item("page_off", scene.tr("Phones and TV"), scene.tr("turn off")))
    return found


def what_is_undone(snapshot: Snapshot, scene: Scene) -> str:
    what, button = scene.tr(_UNDONE[snapshot.ruling]), snapshot.about or snapshot.play.owner
    personal = snapshot.ruling not in (Ruling.CORRECTION, Ruling.END, Ruling.SKIP)
    return f"{what} ({scene.name(button)})" if button and personal else what


def describe(setting: Setting[Any], value: object, scene: Scene) -> str:
    if setting is LANGUAGE:
        return scene.library.words.get(str(value), scene.words).tr(_LANGUAGE_NAME)
    return setting.dial.describe(value, scene.words) if setting.dial else str(value)


def _dial(setting: Setting[Any], scene: Scene) -> Item:
    label = scene.tr(setting.dial.label) if setting.dial else setting.key
    return Item(setting.key, label, describe(setting, scene.settings[setting], scene), setting)


def _can_skip(play: Play, scene: Scene) -> bool:
    return play.skip(Moment(play.since, scene.settings, scene.library)) is not play
