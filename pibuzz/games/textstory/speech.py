"""What the box says in TextStory. It keeps quiet while the poser performs."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.lessons import PLAYERS_JUDGE
from pibuzz.core.kit.rulebook import TIME_OUT
from pibuzz.core.kit.score_news import announce_news, announce_sudden_death, praise
from pibuzz.core.kit.scoreboard import say_scores, say_standings
from pibuzz.core.kit.tips import say_how_to_undo
from pibuzz.core.text import Counted, Joined, Text, in_points, in_seconds, phrase
from pibuzz.core.units import MS
from pibuzz.games.textstory import guide
from pibuzz.games.textstory.rulebook import CARDS, DIE, PAPER, PHONES, SECONDS, SMILEY
from pibuzz.games.textstory.state import DOUBLE_SLAP, TextStoryState

SIGNAL = 600 * MS
POINTS_ROOM = 1_400 * MS

QUESTIONS = {
    "finder": phrase("Who found it? Press your button."),
    "crossing": phrase("Does it cross a word on the table?"),
    "colour": phrase("Are the two stacked tiles the same colour?"),
    "shape": phrase("Are they the same shape?"),
    "alike": phrase("Do the two stacked tiles share a colour or a shape?"),
    "both": phrase("Both colour and shape?"),
}
_FINDER = (QUESTIONS["finder"], phrase("Whoever got it, press your button."))
_TURN = (
    phrase("{name}, your word takes {length}."),
    phrase("Your turn, {name}, with {length}."),
    phrase("{name}, make a word of {length}."),
)
_SMILEY = (
    phrase("Smiley! {name} misses a turn."),
    phrase("Bad luck, {name}: a smiley, so no turn."),
)
_COMPOSING = {
    "tiles": phrase("Draw your tiles, build your word, lay it face down, then slap."),
    PAPER: phrase("Write your word in secret, then slap."),
    PHONES: phrase("Build and place your word on your phone."),
}
_LOST = (phrase("{name} loses {points}."), phrase("Ouch, {name}. That costs {points}."))


def announce(game: TextStoryState, ctx: StepContext) -> None:
    match game.phase:
        case "pass":
            _introduce(game, ctx)
            _open_the_round(game, ctx)
            ctx.say_one_of(_SMILEY, name=ctx.name(game.poser))
        case "ready":
            _call_the_poser(game, ctx)
        case "compose":
            _composing(game, ctx)
            _chime(game, ctx)
        case "card":
            card = Text(CARDS[game.card or ""])
            if ctx.teaching and game.round == 1:
                reminder = Text("{card}, and slap when it's found.", card=card)
                ctx.beat(reminder, 0, within=game.span - SIGNAL)
            else:
                ctx.speak(card)
            ctx.sound(tones.SIGNAL, game.span - SIGNAL)  # ends as the hourglass starts
        case "perform":
            if ctx.resuming:
                ctx.speak(Joined(ctx.name(game.poser), Text(CARDS[game.card or ""]), by=". "))
            _chime(game, ctx)
            if (left := game.left(ctx)) is not None:
                ctx.sound(tones.HORN, left)
        case "finder":
            once_it_counts = max(0, ctx.settings[DOUBLE_SLAP] - game.elapsed(ctx))
            ctx.speak(ctx.one_of(_FINDER), once_it_counts)
            if ctx.teach("finder"):
                way_back = Text("If nobody has, tell the host.")
                way_back = way_back if ctx.host_has_a_phone else Text("If nobody has, press no.")
                ctx.speak(way_back, once_it_counts)
        case "result":
            _result(game, ctx)
        case _:
            ctx.speak(question(game))
            if ctx.teach("crossing"):
                ctx.say("Press yes or no.")


def news(before: TextStoryState, after: TextStoryState, ctx: StepContext) -> None:
    """After the last turn of a round, the standings tell it."""
    if after.yet_to_pose:
        announce_news(before, after, ctx)


def word_length(game: TextStoryState) -> Text:
    if game.format == PAPER:
        return Counted("{n} character", "{n} characters", game.tiles or 0)
    return Counted("{n} tile", "{n} tiles", game.tiles or 0)


def question(game: TextStoryState) -> Text:
    if game.phase == "crossing" and game.bonuses:
        return Text("Does it cross another word too?")
    return Text(QUESTIONS[game.phase])


def _introduce(game: TextStoryState, ctx: StepContext) -> None:
    if ctx.teach("idea"):
        ctx.explain(guide.guide(game.format))
        if game.on_phones and any(
            ctx.people.seats.get(p) not in ctx.on_phones for p in game.present
        ):
            ctx.say("You each need a phone.")


def _teach_the_length(game: TextStoryState, ctx: StepContext) -> None:
    if game.half_hour:  # it was said before the first turn
        return
    if SMILEY in ctx.settings[DIE]:
        ctx.say("I roll a die for the length of your word. On a smiley, you miss your turn.")
    if game.rounds:
        ctx.speak(Counted("You have one turn each.", "You have {n} turns each.", game.rounds))
    else:
        ctx.say("The game ends when the bag is empty.")


def _open_the_round(game: TextStoryState, ctx: StepContext) -> None:
    if not game.opens_a_round or ctx.resuming:
        return
    if ctx.chatty:
        ctx.say("The scores so far:")
    say_standings(game, ctx)
    if game.round == game.rounds:
        ctx.say("Last round!")


def _call_the_poser(game: TextStoryState, ctx: StepContext) -> None:
    _introduce(game, ctx)
    if game.length_is_open and game.half_hour:
        ctx.speak(
            Counted("Half an hour: one turn each.", "Half an hour: {n} turns each.", game.rounds)
        )
    if game.sudden_death:
        announce_sudden_death(game, ctx)
    _open_the_round(game, ctx)
    name, length = ctx.name(game.poser), word_length(game)
    if ctx.teaching or ctx.chatty:
        ctx.say_one_of(_TURN, name=name, length=length)
    else:
        ctx.speak(Joined(name, length, by=", "))
    if _needs_telling(game, ctx):
        ctx.say("Slap to start the hourglass.")


def _needs_telling(game: TextStoryState, ctx: StepContext) -> bool:
    """A table that knows the game is told each step of a turn just once."""
    is_first = game.length_is_open or game.turn == 1
    return ctx.teaching or ctx.resuming or (game.round == 1 if ctx.chatty else is_first)


def _composing(game: TextStoryState, ctx: StepContext) -> None:
    """The others have nothing to do but listen, so each of the first turns has a lesson."""
    if _needs_telling(game, ctx):
        ctx.say(_COMPOSING[game.format])
    if ctx.teach("building"):
        if game.format != PAPER:
            ctx.speak(guide.SWAP_RULE)
        time = in_seconds(ctx.settings[SECONDS])
        ctx.say("You have {time} for this, and as long again to make them guess.", time=time)
    if game.practice:  # the other lessons are about points
        return
    if ctx.teach("word"):
        ctx.speak(guide.WORD_RULE)
    elif ctx.teach("points"):
        ctx.speak_all((guide.CARD_RULE, PLAYERS_JUDGE, *guide.word_points(game.format)))
        if game.format != PAPER:
            ctx.speak_all(guide.CROSSING_POINTS)
    elif ctx.teach("length"):
        _teach_the_length(game, ctx)
        say_how_to_undo(ctx)


def _chime(game: TextStoryState, ctx: StepContext) -> None:
    if (warning := game.until_warning(ctx)) is not None:
        ctx.sound(tones.WARNING, warning)


def _say_the_points(game: TextStoryState, ctx: StepContext) -> None:
    each = Text("{points} each", points=in_points(game.change))
    if game.practice or not ctx.terse:
        praise(ctx.name(game.finder), ctx)
    if not game.practice:
        ctx.squeeze(each, POINTS_ROOM)


def _result(game: TextStoryState, ctx: StepContext) -> None:
    points = in_points(abs(game.change))
    if game.corrected:
        say_scores(game, ctx)
    elif game.change > 0:
        _say_the_points(game, ctx)
        if not game.on_phones and ctx.teach("found"):
            ctx.say("Turn the word face up.")
    elif game.change < 0:
        if ctx.ruling is TIME_OUT:
            ctx.say("Time's up!")
        if not game.practice:
            ctx.say_one_of(
                _LOST[:1] if ctx.terse else _LOST, name=ctx.name(game.poser), points=points
            )
        if game.format != PAPER and ctx.teach("miss"):
            ctx.say("The tiles go back in the bag.")
    else:
        ctx.say("Turn skipped.")
