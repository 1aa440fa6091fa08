"""The screens and lamps of TextStory."""

from collections.abc import Iterable
from dataclasses import replace

from pibuzz.core.games.textstory import speech, state
from pibuzz.core.games.textstory.rulebook import CARDS, WORD_POINTS
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.scene import Look
from pibuzz.core.views import Screen


def screen(play: TextStoryState, look: Look) -> Screen:
    poser = look.name(play.poser)
    if play.turns or play.bag is None:
        progress = f"{play.turn}/{play.turns}"
    else:
        progress = look.tr("Bag {n}", n=play.bag)
    framed = Screen(title=poser, corner=progress)
    match play.phase:
        case "pass":
            return replace(framed, picture="die-0", text=look.tr("Misses a turn"))
        case "ready":
            text, note = speech.word_length(play, look), look.tr("Slap to start")
            return replace(framed, picture=f"die-{play.tiles}", text=text, note=note)
        case "compose":
            text = look.tr("Lay your word") if play.on_phones else look.tr("Build, then slap")
            hourglass = replace(framed, corner=speech.word_length(play, look), picture="hourglass")
            return replace(hourglass, text=text, clock=play.clock(look), no=look.tr("Give up"))
        case "card" | "perform":
            card = replace(framed, picture=play.card or "", text=look.tr(CARDS[play.card or ""]))
            if play.phase == "card":
                return card
            return replace(card, clock=play.clock(look), no=look.tr("Penalty"))
        case "finder":
            text = speech.question(play, look)
            return replace(framed, count="?", text=text, no=look.tr("Nobody yet"))
        case "result":
            return _result(play, look, framed)
    return Screen(
        title=f"{poser} + {look.name(play.finder or '')}",
        corner=f"+{play.points}",
        picture="crossing",
        text=speech.question(play, look),
        yes=look.tr("Yes"),
        no=look.tr("No"),
    )


def lamps(play: TextStoryState, look: Look) -> Iterable[str]:
    match play.phase:
        case "ready" | "perform":
            return [play.poser]
        case "compose" if not play.on_phones and not look.before(play.since + state.DOUBLE_SLAP):
            return [play.poser]
        case "finder" if not look.before(play.since + state.DOUBLE_SLAP):
            return [button for button in play.buttons if button != play.poser]
        case "result" if play.change > 0:
            return [play.poser, play.finder or ""]
    return []


def _result(play: TextStoryState, look: Look, framed: Screen) -> Screen:
    if not play.change:
        return replace(framed, picture="sad", text=look.tr("Turn skipped."))
    if play.change < 0:
        return replace(framed, count=str(play.change), text=look.tr("Penalty"))
    parts = (WORD_POINTS[play.tiles or 0], *play.bonuses)
    return replace(
        framed,
        title=look.tr("Found!"),
        count=f"+{play.change}",
        text=look.names((play.poser, play.finder or "")),
        note="+".join(map(str, parts)) if play.bonuses else "",
    )
