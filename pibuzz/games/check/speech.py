"""What the box says in Give Me Five. Above all, it keeps quiet while the hint is spoken."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.score_news import addressed, announce_point, announce_sudden_death, praise
from pibuzz.core.kit.scoreboard import say_out, say_scores, say_standings
from pibuzz.core.kit.themes import introduce_theme, say_theme, spell
from pibuzz.core.kit.tips import say_how_to_undo
from pibuzz.core.text import Counted, Text, phrase
from pibuzz.core.units import MS, SECOND
from pibuzz.games.check import state
from pibuzz.games.check.guide import HINT_RULE, VOTE, boo_rule, guide
from pibuzz.games.check.rulebook import (
    BOOING,
    LETTERS_PER_THEME,
    QUESTION_AFTER,
    SEARCH_SECONDS,
    SPELL_LETTERS,
)
from pibuzz.games.check.state import CheckState

CHIRP = 120 * MS
HINT_SILENCE = 900 * MS
NAME_ROOM = 600 * MS
LESSON_ROOM = 2_200 * MS  # between the name and "five", in a practice turn
SIGNAL = 650 * MS
LAST_POINT_ROOM = 1_070 * MS  # "Last letter" takes longer to say than "Letter"
NUMBERS = (phrase("Five"), phrase("Four"), phrase("Three"), phrase("Two"), phrase("One"))

_QUESTION = (
    phrase("Same word, together, and allowed?"),
    phrase("Does that score? Yes or no?"),
    phrase("Your verdict: yes or no?"),
)
_GOT_AWAY = phrase("That one got away.")
_LOST = (
    phrase("Nobody scores on that one."),
    _GOT_AWAY,
    phrase("A tough one! No points."),
)
_BOO = (phrase("No hint! Play on."), phrase("Where's the hint? Play on."))


def announce(game: CheckState, ctx: StepContext) -> None:
    match game.phase:
        case "theme":
            _offer_theme(game, ctx)
        case "draw":
            last = game.turn == game.turns > 1 and not game.sudden_death
            ctx.sound(tones.SIGNAL)
            if last:
                ctx.beat(Text("Last letter"), SIGNAL, within=ctx.settings[state.DRAW] - SIGNAL)
            else:
                ctx.beat(Text("Letter"), SIGNAL)
        case "search":
            if ctx.resuming:
                remind(game, ctx)
            if not game.out:
                _teach_the_search(ctx)
            if (warning := game.until_warning(ctx)) is not None:
                ctx.sound(tones.WARNING, warning)
                if not ctx.terse:
                    ctx.speak(Text("Ten seconds"), warning)
        case "hint" if ctx.resuming:
            ctx.say("{name} gave a hint. Who can guess?", name=ctx.name(game.owner))
        case "hint" if ctx.teach("slap"):
            ctx.speak(Text("Who knows the word? Slap, and say it on zero."), HINT_SILENCE)
        case "countdown":
            _count(game, ctx)
        case "verdict":
            _ask_the_verdict(game, ctx)
        case "result" if game.corrected:
            say_scores(game, ctx)
        case "result" if game.practice and not game.scorers:
            ctx.say(_GOT_AWAY)
        case "result" if ctx.terse:
            pass  # a tone has told the result
        case "result" if not game.scorers:
            ctx.say_one_of(_LOST)
        case "result" if ctx.resuming:
            praise(ctx.names(game.scorers[:1]), ctx)


def reveal(game: CheckState, ctx: StepContext) -> None:
    ctx.hush()
    ctx.beat(game.letter or "", 0, stand_in=tones.TICK)
    _say_letter(game, ctx)
    if game.theme_unheard:
        ctx.say("The theme is:")
        say_theme(game.theme, game.theme_language, ctx)


def remind(game: CheckState, ctx: StepContext) -> None:
    say_theme(game.theme, game.theme_language, ctx)
    ctx.say("Letter")
    _say_letter(game, ctx)


def boo(game: CheckState, ctx: StepContext) -> None:
    ctx.sound(BOOING)
    if game.guesser:
        ctx.say("Guess cancelled.")
    else:
        ctx.say_one_of(_BOO)


def scored(before: CheckState, after: CheckState, ctx: StepContext) -> None:
    ctx.sound(tones.WIN)
    standings_follow = after.turn % LETTERS_PER_THEME == 0
    if after.solo and not after.practice and ctx.teach("point"):
        giver, guesser = map(ctx.name, after.scorers)
        ctx.say("{giver} gets two, {guesser} one.", giver=giver, guesser=guesser)
    elif after.turn + 1 == after.turns and not (ctx.terse or ctx.chatty):
        names = addressed(before, before.team_of(before.owner), ctx)
        ctx.squeeze(Text("Great, {names}!", names=names), LAST_POINT_ROOM)
    else:
        announce_point(before, after, ctx, with_news=not standings_follow)


def reopen(game: CheckState, ctx: StepContext) -> None:
    missed = [player for claimant in game.claimants for player in game.team_of(claimant)]
    ctx.sound(tones.REOPEN)
    say_out(tuple(dict.fromkeys(missed)), game.owner, ctx)
    if ctx.teach("miss"):
        ctx.say("That's only for this letter. The others can still slap.")
        if game.solo:
            ctx.say("If you're out, you can slap to guess, but not to hint.")


def _offer_theme(game: CheckState, ctx: StepContext) -> None:
    if game.standings_first:
        say_standings(game, ctx)
    _teach_before_a_theme(game, ctx)
    if game.sudden_death:
        announce_sudden_death(game, ctx)
    last = game.theme_number == game.themes > 1 and not game.sudden_death
    introduce_theme(ctx, first=game.turn == 1, last=last)
    say_theme(game.theme, game.theme_language, ctx)
    if ctx.teaching or len(game.themes_offered) == 1:
        ctx.say("Yes to play it. No for another theme.")


def _teach_before_a_theme(game: CheckState, ctx: StepContext) -> None:
    """Before the first letter comes only what it takes to play it."""
    if ctx.teach("idea"):
        ctx.explain(guide(game.format, ctx))
    elif not game.standings_first:
        return
    elif ctx.teach("length"):
        n = game.turns
        ctx.speak(
            Counted("We play one letter.", "We play {n} letters, and the highest score wins.", n)
        )
        ctx.speak(VOTE)
    elif ctx.teach("controls"):
        say_how_to_undo(ctx)


def _teach_the_search(ctx: StepContext) -> None:
    """One lesson a letter, since people are trying to think."""
    if ctx.teach("search"):
        ctx.say("Got a word? Slap, and say your hint. Don't say the word until zero.")
    elif ctx.teach("hint"):
        ctx.speak(HINT_RULE)
    elif ctx.teach("boo"):
        ctx.speak(boo_rule(ctx))
    elif ctx.teach("repeat"):
        if ctx.settings[SEARCH_SECONDS]:
            ctx.say("Stuck? Press yes to hear it again. When time is up, I move on.")
        else:
            ctx.say("There is no clock. If you are stuck, skip the letter.")


def _say_letter(game: CheckState, ctx: StepContext) -> None:
    if ctx.settings[SPELL_LETTERS]:
        spell(game.letter or "", ctx)
    else:
        ctx.speak(game.letter or "")


def _count(game: CheckState, ctx: StepContext) -> None:
    slapper = game.guesser or game.owner or ""
    five = game.span - state.COUNT_FROM * SECOND
    ctx.chirp(slapper)
    if game.guesser and five > CHIRP:
        ctx.beat(ctx.name(slapper), CHIRP, within=five - CHIRP)
    elif five >= HINT_SILENCE + NAME_ROOM + LESSON_ROOM and ctx.teach("slap"):
        ctx.beat(ctx.name(slapper), HINT_SILENCE, within=five - HINT_SILENCE - LESSON_ROOM)
        ctx.beat(Text("On zero, say the word together."), five - LESSON_ROOM, within=LESSON_ROOM)
    elif five >= HINT_SILENCE + NAME_ROOM:
        ctx.beat(ctx.name(slapper), HINT_SILENCE, within=five - HINT_SILENCE)
    for beat, number in enumerate(NUMBERS):
        ctx.beat(Text(number), five + beat * SECOND, within=700 * MS, stand_in=tones.TICK)


def _ask_the_verdict(game: CheckState, ctx: StepContext) -> None:
    """The word is said on zero, so the question waits."""
    if ctx.resuming:
        ctx.speak(ctx.names(game.claimants))
    delay = 0 if ctx.resuming else QUESTION_AFTER
    if ctx.teach("verdict"):
        ctx.speak(Text("Did they say the same word together? Press yes or no."), delay)
    else:
        ctx.speak(ctx.one_of(_QUESTION), delay)
