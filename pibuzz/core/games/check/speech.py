"""What the box says in Give Me Five. Above all, it keeps quiet while the hint is spoken."""

from collections.abc import Sequence

from pibuzz.core import tones
from pibuzz.core.context import StepContext
from pibuzz.core.games.check import state
from pibuzz.core.games.check.rulebook import BOOING, QUESTION_AFTER
from pibuzz.core.games.check.state import CheckState
from pibuzz.core.scoreboard import say_scores
from pibuzz.core.units import MS, SECOND
from pibuzz.core.words import phrase

CHIRP = 120 * MS
HINT_SILENCE = 900 * MS
NAME_ROOM = 600 * MS
SIGNAL = 650 * MS
NUMBERS = (phrase("Five"), phrase("Four"), phrase("Three"), phrase("Two"), phrase("One"))


def announce(game: CheckState, ctx: StepContext) -> None:
    match game.phase:
        case "theme":
            if game.standings_first:
                say_scores(game.sides, ctx)
            ctx.say("The theme is:")
            _say_theme(game, ctx)
            if game.turn == 1 and len(game.themes_offered) == 1:
                ctx.say("Yes to play it. No for another theme.")
        case "draw":
            ctx.sound(tones.SIGNAL)
            ctx.beat(ctx.tr("Letter"), SIGNAL)
        case "search":
            if ctx.resuming:
                remind(game, ctx)
            if (warning := game.until_warning(ctx)) is not None:
                ctx.sound(tones.WARNING, warning)
                ctx.speak(ctx.tr("Ten seconds"), warning)
        case "hint" if ctx.resuming:
            ctx.say("{name} gave a hint. Who can guess?", name=ctx.name(game.owner or ""))
        case "countdown":
            _count(game, ctx)
        case "verdict" if ctx.resuming:
            ctx.speak(ctx.names(game.claimants))
            ctx.say("Same word, together, and allowed?")
        case "verdict":
            ctx.speak(ctx.tr("Same word, together, and allowed?"), QUESTION_AFTER)
        case "result":
            _result(game, ctx)


def reveal(game: CheckState, ctx: StepContext) -> None:
    ctx.hush()
    ctx.beat(game.letter or "", 0, stand_in=tones.TICK)
    ctx.speak(game.letter or "")
    if game.theme_unheard:
        ctx.say("The theme is:")
        _say_theme(game, ctx)


def remind(game: CheckState, ctx: StepContext) -> None:
    _say_theme(game, ctx)
    ctx.say("Letter")
    ctx.speak(game.letter or "")


def name_giver(button: str, ctx: StepContext) -> None:
    ctx.beat(ctx.name(button), HINT_SILENCE)


def boo(game: CheckState, ctx: StepContext) -> None:
    ctx.sound(BOOING)
    if game.guesser:
        ctx.say("Guess cancelled.")
    else:
        ctx.say("No hint! Play on.")


def reopen(missed: Sequence[str], ctx: StepContext) -> None:
    missed = list(dict.fromkeys(missed))
    ctx.sound(tones.REOPEN)
    ctx.speak(ctx.trn("{names} is out.", "{names} are out.", len(missed), names=ctx.names(missed)))


def _say_theme(game: CheckState, ctx: StepContext) -> None:
    theme = ctx.theme(game.theme or "")
    ctx.speak(theme.say_as or theme.text, language=game.theme_language)


def _count(game: CheckState, ctx: StepContext) -> None:
    slapper = game.guesser or game.owner or ""
    five = game.span - state.COUNT_FROM * SECOND
    ctx.chirp(slapper)
    if game.guesser:
        ctx.beat(ctx.name(slapper), CHIRP, within=five - CHIRP)
    elif five >= HINT_SILENCE + NAME_ROOM:
        ctx.beat(ctx.name(slapper), HINT_SILENCE, within=five - HINT_SILENCE)
    for beat, number in enumerate(NUMBERS):
        ctx.beat(ctx.tr(number), five + beat * SECOND, within=700 * MS, stand_in=tones.TICK)


def _result(game: CheckState, ctx: StepContext) -> None:
    if game.corrected:
        say_scores(game.sides, ctx)
    elif not game.scorers:
        ctx.say("Nobody scores. The letter is lost.")
    elif game.solo:
        giver, guesser = map(ctx.name, game.scorers)
        ctx.say("Two points for {giver}, one for {guesser}.", giver=giver, guesser=guesser)
    else:
        ctx.say("One point for {names}.", names=ctx.names(game.scorers))
