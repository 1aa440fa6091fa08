"""The screens and lamps of Give Me Five."""

from collections.abc import Iterable

from pibuzz.core.games.check import state
from pibuzz.core.games.check.rulebook import LETTERS_PER_THEME
from pibuzz.core.games.check.state import CheckState
from pibuzz.core.scene import Look
from pibuzz.core.units import MS, SECOND
from pibuzz.core.views import Screen

FLASH = 400 * MS
STANDINGS = 4 * SECOND


def screen(play: CheckState, look: Look) -> Screen:
    theme, letter = play.theme or "", play.letter or ""
    progress = f"{play.turn}/{play.turns}"
    match play.phase:
        case "theme":
            return _theme(play, look)
        case "draw":
            return Screen(title=look.tr("Letter") + "…", corner=progress, count="?", text=theme)
        case "search":
            out = look.tr("Out: {names}", names=", ".join(map(look.name, play.out)))
            note = out if 0 < len(play.out) <= 3 else ""
            return Screen(letter=letter, text=theme, note=note, clock=play.clock(look))
        case "hint":
            booing = look.before(play.since + state.BOO_WINDOW)
            return Screen(
                title=theme,
                letter=letter,
                text=look.name(play.owner or ""),
                clock=play.clock(look),
                no=look.tr("Boo") if booing else look.tr("Refuse"),
            )
        case "countdown":
            left = look.seconds_until(play.deadline or 0)
            return Screen(
                title=theme,
                corner=letter,
                count=str(left) if left <= state.COUNT_FROM else "",
                text=" + ".join(map(look.name, _slappers(play))),
                no=look.tr("Boo") if look.before(play.since + state.BOO_WINDOW) else "",
            )
        case "verdict" if look.before(play.since + FLASH):
            return Screen(count="0", text=look.tr("Say it!"), flash=True)
        case "verdict":
            return Screen(
                title=" + ".join(map(look.name, play.claimants)),
                corner=letter,
                text=look.tr("Same word, together, and allowed?"),
                yes=look.tr("Score"),
                no=look.tr("Miss"),
            )
    return _result(play, look, progress)


def lamps(play: CheckState, look: Look) -> Iterable[str]:
    match play.phase:
        case "search":
            return [b for b in play.still_in() if not look.before(play.deaf_until(b))]
        case "hint" if not look.before(play.since + state.LATE_RIVALS):
            others = (button for button in play.buttons if button != play.owner)
            return [button for button in others if not look.before(play.deaf_until(button))]
        case "verdict" if look.before(play.since + FLASH):
            return play.buttons
        case "result":
            return play.scorers
    return _slappers(play)


def _slappers(play: CheckState) -> list[str]:
    return [button for button in (play.owner, play.guesser) if button]


def _theme(play: CheckState, look: Look) -> Screen:
    yes, no = look.tr("Play"), look.tr("Another")
    if play.standings_first and look.before(play.since + STANDINGS):
        return Screen(rows=play.score_rows(look), yes=yes, no=no)
    rounds = -(-play.turns // LETTERS_PER_THEME)
    corner = f"{(play.turn - 1) // LETTERS_PER_THEME + 1}/{rounds}"
    return Screen(title=look.tr("Theme"), corner=corner, text=play.theme or "", yes=yes, no=no)


def _result(play: CheckState, look: Look, progress: str) -> Screen:
    note = ", ".join(f"{look.name(rival.button)} {rival.told(look)}" for rival in play.margins)
    if not play.scorers:
        text = look.tr("Letter lost")
        return Screen(title=play.theme or "", corner=progress, picture="sad", text=text, note=note)
    if play.solo:
        giver, guesser = map(look.name, play.scorers)
        text = f"{giver}\u00a0+2\n{guesser}\u00a0+1"
        return Screen(
            title=look.tr("Found!"), corner=progress, picture="star", text=text, note=note
        )
    text = look.names(play.scorers)
    return Screen(title=look.tr("Found!"), corner=progress, count="+1", text=text, note=note)
