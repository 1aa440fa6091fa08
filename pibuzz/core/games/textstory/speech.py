"""What the box says in TextStory."""

from pibuzz.core.games.textstory.rulebook import CARDS, PAPER
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.scene import Moment, Scene
from pibuzz.core.settings import in_points
from pibuzz.core.units import MS

SIGNAL = 600 * MS


def announce(play: TextStoryState, m: Moment) -> None:
    poser = m.name(play.poser)
    match play.phase:
        case "pass":
            m.say("Smiley! {name} misses a turn.", name=poser)
        case "ready":
            m.speak(f"{poser}, {word_length(play, m)}.")
            if play.turn <= len(play.buttons):
                m.say("Slap to start the hourglass.")
        case "compose":
            if play.on_phones:
                m.say("Lay your word on your phone.")
            elif play.turn <= len(play.buttons) or m.resuming:
                m.say("Build your word, then slap.")
            _chime(play, m)
        case "card":
            m.speak(m.tr(CARDS[play.card or ""]))
            m.sound("signal", play.span - SIGNAL)  # ends as the hourglass starts
        case "perform":
            if m.resuming:
                m.speak(f"{poser}. {m.tr(CARDS[play.card or ''])}")
            _chime(play, m)
            m.sound("horn", play.left(m) or 0)
        case "result":
            _result(play, m)
        case _:
            m.speak(question(play, m))


def word_length(play: TextStoryState, scene: Scene) -> str:
    if play.format == PAPER:
        return scene.trn("{n} character", "{n} characters", play.tiles or 0)
    return scene.trn("{n} tile", "{n} tiles", play.tiles or 0)


def question(play: TextStoryState, scene: Scene) -> str:
    match play.phase:
        case "finder":
            return scene.tr("Who found it?")
        case "colour":
            return scene.tr("Same colour?")
        case "shape":
            return scene.tr("Same shape?")
    return scene.tr("Another crossing?") if play.bonuses else scene.tr("A crossing?")


def _chime(play: TextStoryState, m: Moment) -> None:
    if (warning := play.until_warning(m)) is not None:
        m.sound("warning", warning)


def _result(play: TextStoryState, m: Moment) -> None:
    points = in_points(abs(play.change), m.words)
    if play.change > 0:
        m.say(
            "{points} for {names}.", points=points, names=m.names((play.poser, play.finder or ""))
        )
    elif play.change < 0:
        m.say("{name} loses {points}.", name=m.name(play.poser), points=points)
    else:
        m.say("Turn skipped.")
