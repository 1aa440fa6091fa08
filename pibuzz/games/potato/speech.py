"""What the box says in Hot potato. While the fuse burns, that is little but names."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.scoreboard import say_scores
from pibuzz.core.kit.themes import introduce_theme, say_theme, spell
from pibuzz.core.kit.tips import say_how_to_undo
from pibuzz.core.text import Counted, phrase
from pibuzz.core.units import MS, SECOND
from pibuzz.games.potato import fuse
from pibuzz.games.potato.guide import LATE_REFUSAL, SHARED_LIVES, guide, refusal_rule
from pibuzz.games.potato.house import FUSE_SECONDS
from pibuzz.games.potato.rulebook import EXPLOSION, SEND_BACK, THROW, TICKS
from pibuzz.games.potato.state import PotatoState

NAME_ROOM = 900 * MS
READING_A_THEME = 3 * SECOND
READING_A_LESSON = 20 * SECOND
BY_A_HAIR = 10  # tenths of a second

_STARTS = (phrase("{name}, you start."), phrase("You first, {name}."), phrase("Go on, {name}."))
_BURNT = (
    phrase("It blew up on you, {name}!"),
    phrase("Too late, {name}!"),
    phrase("Ouch, {name}!"),
    phrase("Mashed potato, {name}!"),
    phrase("That one burns, {name}!"),
    phrase("Bad luck, {name}!"),
)
_ESCAPED = (phrase("That was close, {name}!"), phrase("Just in time, {name}!"))


def announce(game: PotatoState, ctx: StepContext) -> None:
    match game.phase:
        case "unlit":
            _offer(game, ctx)
        case "ticking" if ctx.resuming:
            remind(game, ctx)
        case "bang":
            _tell_the_damage(game, ctx)


def tick(game: PotatoState, ahead: int, ctx: StepContext) -> None:
    burnt = ctx.now - game.lit_at
    for number, time in fuse.ticks(burnt, burnt + ahead, ctx.settings[FUSE_SECONDS]):
        ctx.sound(TICKS[number % len(TICKS)], time - burnt)


def throw(game: PotatoState, ctx: StepContext) -> None:
    ctx.hush()
    ctx.sound(THROW)
    ctx.squeeze(ctx.name(game.owner), NAME_ROOM)


def repeat_if_unheard(offered: PotatoState, ctx: StepContext) -> None:
    """The first name cuts off whatever was being said."""
    if offered.elapsed(ctx) < (READING_A_LESSON if ctx.lessons.latest else READING_A_THEME):
        _say_the_theme(offered, ctx)


def remind(game: PotatoState, ctx: StepContext) -> None:
    ctx.speak(ctx.name(game.owner))
    _say_the_theme(game, ctx)


def refuse(game: PotatoState, ctx: StepContext) -> None:
    ctx.hush()
    ctx.sound(tones.MISS)
    if game.phase == "bang":
        ctx.say("Word refused.")
        if not game.practice and game.passer not in game.team_of(game.owner):
            ctx.say("{name} gets that life back.", name=ctx.name(game.owner))
        ctx.say("That bang was yours, {name}!", name=ctx.name(game.passer))
    else:
        ctx.say("Back to you, {name}!", name=ctx.name(game.passer))


def bang(ctx: StepContext) -> None:
    ctx.hush()
    ctx.sound(EXPLOSION)


def sum_up(level: PotatoState, settled: PotatoState, ctx: StepContext) -> None:
    if len(settled.leaders) < len(level.leaders):
        ctx.say("Level at the top, so speed decides.")


def _offer(game: PotatoState, ctx: StepContext) -> None:
    _teach(game, ctx)
    introduce_theme(ctx, first=game.turn == 1, last=game.turn == game.rounds)
    _say_the_theme(game, ctx)
    if ctx.teach("start"):
        ctx.say("{name}, say a word, then slap.", name=ctx.name(game.owner))
    elif ctx.terse:
        ctx.speak(ctx.name(game.owner))
    else:
        ctx.say_one_of(_STARTS, name=ctx.name(game.owner))


def _teach(game: PotatoState, ctx: StepContext) -> None:
    """One lesson a round."""
    rules = guide(game.format, ctx)
    if ctx.teach("idea"):
        ctx.explain(rules)
        if SHARED_LIVES in rules.scoring:
            ctx.speak(SHARED_LIVES)
        ctx.speak(refusal_rule(ctx))
    elif game.turn == 1:
        return
    elif ctx.teach("scoring"):
        ctx.speak_all(line for line in rules.scoring if line is not SHARED_LIVES)
    elif ctx.teach("controls"):
        ctx.speak(LATE_REFUSAL)
        say_how_to_undo(ctx)
    elif ctx.chatty:
        say_scores(game, ctx)


def _say_the_theme(game: PotatoState, ctx: StepContext) -> None:
    say_theme(game.theme, game.theme_language, ctx)
    if game.letter:
        ctx.say("Words that start with:")
        spell(game.letter, ctx)


def _tell_the_damage(game: PotatoState, ctx: StepContext) -> None:
    name, lives = ctx.name(game.owner), game.lives_of(game.owner)
    if ctx.ruling != SEND_BACK:  # which has named them
        ctx.speak(name if ctx.terse else ctx.one_of(_BURNT, name=name))
    if game.practice:
        return
    if lives > 0:
        ctx.speak(Counted("One life left!", "{n} lives left.", lives))
    else:
        ctx.say("That was your last life!")
    if game.escape and game.escape.tenths <= BY_A_HAIR and not ctx.terse:
        ctx.say_one_of(_ESCAPED, name=ctx.name(game.escape.player))
