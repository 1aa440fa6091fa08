"""What the box says in TextStory."""

from pibuzz.core import tones
from pibuzz.core.context import Context, StepContext
from pibuzz.core.games.textstory.rulebook import CARDS, PAPER
from pibuzz.core.games.textstory.state import DOUBLE_SLAP, TextStoryState
from pibuzz.core.scoreboard import say_scores
from pibuzz.core.settings import in_points
from pibuzz.core.units import MS

SIGNAL = 600 * MS


def announce(game: TextStoryState, ctx: StepContext) -> None:
    poser = ctx.name(game.poser)
    match game.phase:
        case "pass":
            ctx.say("Smiley! {name} misses a turn.", name=poser)
        case "ready":
            ctx.speak(f"{poser}, {word_length(game, ctx)}.")
            if game.turn <= len(game.buttons):
                ctx.say("Slap to start the hourglass.")
        case "compose":
            if game.on_phones:
                ctx.say("Lay your word on your phone.")
            elif game.turn <= len(game.buttons) or ctx.resuming:
                ctx.say("Build your word, then slap.")
            _chime(game, ctx)
        case "card":
            ctx.speak(ctx.tr(CARDS[game.card or ""]))
            ctx.sound(tones.SIGNAL, game.span - SIGNAL)  # ends as the hourglass starts
        case "perform":
            if ctx.resuming:
                ctx.speak(f"{poser}. {ctx.tr(CARDS[game.card or ''])}")
            _chime(game, ctx)
            if (left := game.left(ctx)) is not None:
                ctx.sound(tones.HORN, left)
        case "finder":
            ctx.speak(question(game, ctx), max(0, DOUBLE_SLAP - game.elapsed(ctx)))
        case "result":
            _result(game, ctx)
        case _:
            ctx.speak(question(game, ctx))


def word_length(game: TextStoryState, ctx: Context) -> str:
    if game.format == PAPER:
        return ctx.trn("{n} character", "{n} characters", game.tiles or 0)
    return ctx.trn("{n} tile", "{n} tiles", game.tiles or 0)


def question(game: TextStoryState, ctx: Context) -> str:
    match game.phase:
        case "finder":
            return ctx.tr("Who found it?")
        case "colour":
            return ctx.tr("Same colour?")
        case "shape":
            return ctx.tr("Same shape?")
    return ctx.tr("Another crossing?") if game.bonuses else ctx.tr("A crossing?")


def _chime(game: TextStoryState, ctx: StepContext) -> None:
    if (warning := game.until_warning(ctx)) is not None:
        ctx.sound(tones.WARNING, warning)


def _result(game: TextStoryState, ctx: StepContext) -> None:
    points = in_points(abs(game.change), ctx.words)
    if game.corrected:
        say_scores(game.sides, ctx)
    elif game.change > 0:
        ctx.say(
            "{points} for {names}.", points=points, names=ctx.names((game.poser, game.finder or ""))
        )
    elif game.change < 0:
        ctx.say("{name} loses {points}.", name=ctx.name(game.poser), points=points)
    else:
        ctx.say("Turn skipped.")
