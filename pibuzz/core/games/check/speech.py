"""What the box says in Give Me Five. Above all, it keeps quiet while the hint is spoken."""

from collections.abc import Sequence

from pibuzz.core.games.check import state
from pibuzz.core.games.check.rulebook import QUESTION_AFTER
from pibuzz.core.games.check.state import CheckState
from pibuzz.core.scene import Moment
from pibuzz.core.units import MS, SECOND
from pibuzz.core.words import phrase

CHIRP = 120 * MS
HINT_SILENCE = 900 * MS
NAME_ROOM = 600 * MS
SIGNAL = 650 * MS
NUMBERS = (phrase("Five"), phrase("Four"), phrase("Three"), phrase("Two"), phrase("One"))


def announce(play: CheckState, m: Moment) -> None:
    match play.phase:
        case "theme":
            if play.standings_first:
                play.say_scores(m)
            m.say("The theme is:")
            m.speak(play.theme or "")
            if play.turn == 1 and len(play.themes_offered) == 1:
                m.say("Yes to play it. No for another theme.")
        case "draw":
            m.sound("signal")
            m.beat(m.tr("Letter"), SIGNAL)
        case "search":
            if m.resuming:
                remind(play, m)
            if (warning := play.until_warning(m)) is not None:
                m.sound("warning", warning)
                m.speak(m.tr("Ten seconds"), warning)
        case "hint" if m.resuming:
            m.say("{name} gave a hint. Who can guess?", name=m.name(play.owner or ""))
        case "countdown":
            _count(play, m)
        case "verdict" if m.resuming:
            m.speak(m.names(play.claimants))
            m.say("Same word, together, and allowed?")
        case "verdict":
            m.speak(m.tr("Same word, together, and allowed?"), QUESTION_AFTER)
        case "result":
            _result(play, m)


def reveal(play: CheckState, m: Moment) -> None:
    m.hush()
    m.beat(play.letter or "", 0, stand_in="tick")
    m.speak(play.letter or "")
    if play.theme_unheard:
        m.say("The theme is:")
        m.speak(play.theme or "")


def remind(play: CheckState, m: Moment) -> None:
    m.speak(play.theme or "")
    m.say("Letter")
    m.speak(play.letter or "")


def name_giver(button: str, m: Moment) -> None:
    m.beat(m.name(button), HINT_SILENCE)


def boo(play: CheckState, m: Moment) -> None:
    m.sound("boo")
    if play.guesser:
        m.say("Guess cancelled.")
    else:
        m.say("No hint! Play on.")


def reopen(missed: Sequence[str], m: Moment) -> None:
    m.sound("reopen")
    m.speak(m.trn("{names} is out.", "{names} are out.", len(missed), names=m.names(missed)))


def _count(play: CheckState, m: Moment) -> None:
    slapper = play.guesser or play.owner or ""
    five = play.span - state.COUNT_FROM * SECOND
    m.chirp(slapper)
    if play.guesser:
        m.beat(m.name(slapper), CHIRP, within=five - CHIRP)
    elif five >= HINT_SILENCE + NAME_ROOM:
        m.beat(m.name(slapper), HINT_SILENCE, within=five - HINT_SILENCE)
    for beat, number in enumerate(NUMBERS):
        m.beat(m.tr(number), five + beat * SECOND, within=700 * MS, stand_in="tick")


def _result(play: CheckState, m: Moment) -> None:
    if not play.scorers:
        m.say("Nobody scores. The letter is lost.")
    elif play.solo:
        giver, guesser = map(m.name, play.scorers)
        m.say("Two points for {giver}, one for {guesser}.", giver=giver, guesser=guesser)
    else:
        m.say("One point for {names}.", names=m.names(play.scorers))
