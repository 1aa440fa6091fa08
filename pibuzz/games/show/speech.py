"""What the box says in the show, besides the questions themselves."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.score_news import announce_news, announce_point, announce_sudden_death, praise
from pibuzz.core.kit.scoreboard import say_out, say_standings
from pibuzz.core.kit.tips import say_how_to_undo
from pibuzz.core.questions import NUMBER, OPEN
from pibuzz.core.settings import set_title
from pibuzz.core.text import Text, in_points, phrase
from pibuzz.core.units import SECOND
from pibuzz.games.show import rulebook as house
from pibuzz.games.show.reading import recite
from pibuzz.games.show.state import ShowState

QUESTIONS_A_ROUND = 5  # where the set has no rounds of its own
_NAMED_AT_MOST, _FOR_NAMES = 3, 5 * SECOND
_NOBODY = (phrase("Nobody got it."), phrase("No points this time."), phrase("That one got away."))
_VERDICT = (
    *(phrase("Did they get it?"), phrase("Was that their answer?")),
    *(phrase("Right or wrong?"), phrase("Does it count?")),
)
_WRONG = (phrase("Not this time, {name}."), phrase("Bad luck, {name}!"))
_EVERYONE = (phrase("Points all round!"), phrase("Everyone scores!"))
_SEVERAL = (phrase("{n} right answers."), phrase("{n} of you knew it."))


def guide(format: str, ctx: Context) -> Guide:
    scoring = [Text("A right answer scores {points}.", points=in_points(1))]
    if cost := -ctx.settings[house.WRONG]:
        scoring.append(Text("A wrong answer costs {points}.", points=in_points(cost)))
    if ctx.settings[house.SPEED]:
        scoring.append(Text("When you all answer at once, the fastest scores double."))
    if house.RULEBOOK.format(format).in_teams:
        scoring.append(Text("In a team, the majority decides."))
    return Guide(
        idea=(Text("I ask the questions."), Text("So everyone plays.")),
        example=(
            Text("When I give choices, you all pick one."),
            Text("When I give none, the first to slap answers."),
        ),
        rules=(Text("Your first answer is final."),),
        scoring=tuple(scoring),
    )


def offer_a_set(game: ShowState, ctx: StepContext) -> None:
    if game.set_name in ctx.library.sets:
        recite(game.set_name, game, ctx)
    else:
        ctx.speak(set_title(game.set_name, ctx.library))
    ctx.say("Yes to play. No for other questions.")


def introduce(game: ShowState, ctx: StepContext) -> None:
    question = game.question
    if ctx.teach("idea"):
        ctx.explain(guide(game.format, ctx))
    elif game.turn > 2 and ctx.teach("scoring"):
        ctx.speak_all(guide(game.format, ctx).scoring)
    elif game.turn > 2 and ctx.teach("controls"):
        say_how_to_undo(ctx)
    if game.turn == 1 < game.length and not ctx.resuming:
        ctx.say("We play {n} questions.", n=game.length)
    has_rounds = game.in_order and question.round
    is_a_break = game.opens_a_round if has_rounds else game.turn % QUESTIONS_A_ROUND == 1
    if is_a_break and game.turn > 1 and not (game.sudden_death or ctx.resuming):
        say_standings(game, ctx)
    if game.opens_a_round:
        ctx.sound(tones.SIGNAL)
        ctx.say("New round!")
        recite(question.round, game, ctx)
    _teach_the_kind(game, ctx)
    if game.sudden_death:
        announce_sudden_death(game, ctx)
    elif game.turn == game.length and not game.practice:
        ctx.say("Last question!")
    else:
        ctx.say("Question {n}", n=game.turn)
    if question.topic and not ctx.terse and question.topic != question.round:
        recite(question.topic, game, ctx)
    if question.points != 1:
        ctx.speak(in_points(question.points))
    if question.picture:
        ctx.say("Look at the picture.")
    if question.kind == OPEN:
        ctx.say("Fastest slap!")


def _teach_the_kind(game: ShowState, ctx: StepContext) -> None:
    if game.question.kind == OPEN:
        if ctx.teach("open"):
            ctx.say("No choices this time. Slap as soon as you know.")
    elif game.question.kind == NUMBER:
        if ctx.teach("number"):
            ctx.say("Type a number on your phone. The closest wins.")
    elif game.in_turn:
        if ctx.teach("in turn"):
            ctx.say("I read the choices, then call them again. Slap when I call yours.")
    elif ctx.teach("at once"):
        pads = game.uses_colours(ctx)
        ctx.speak(Text("Press your answer's colour.") if pads else Text("Choose on your phone."))
        ctx.say("Your first answer is final.")


def call_on(game: ShowState, ctx: StepContext) -> None:
    ctx.speak(ctx.name(game.owner))
    if not game.has_a_judge(ctx) and ctx.teach("slap"):
        ctx.say("Say it aloud, then slap again to hear the answer.")
    elif game.has_a_judge(ctx) and ctx.teach("judge"):
        ctx.say("Your answer?")


def ask_the_table(game: ShowState, ctx: StepContext) -> None:
    tell_the_answer(game, ctx)
    if ctx.teach("verdict"):
        ctx.say("Did they get it? Press yes or no.")
    else:
        ctx.say_one_of(_VERDICT)


def missed(game: ShowState, ctx: StepContext) -> None:
    ctx.sound(tones.REOPEN)
    say_out(game.team_of(game.owner), game.owner, ctx, gently=True)


def reveal(before: ShowState, game: ShowState, ctx: StepContext) -> None:
    scorers = game.scorers
    ctx.sound(tones.WIN if scorers else tones.MISS)
    if before.phase != house.TABLE_VERDICT:
        tell_the_answer(game, ctx)
    if game.question.kind == OPEN and scorers and not game.practice:
        announce_point(before, game, ctx)
    elif game.question.kind != OPEN:
        _tell_who(before, game, ctx)
    elif before.phase == house.TABLE_VERDICT and not (scorers or ctx.terse):
        ctx.say_one_of(_WRONG, name=ctx.name(before.owner))
    if game.question.note:
        recite(game.question.note, game, ctx)


def tell_the_answer(game: ShowState, ctx: StepContext) -> None:
    ctx.say("The answer:")
    recite(game.question.answer, game, ctx)


def _tell_who(before: ShowState, game: ShowState, ctx: StepContext) -> None:
    scorers = game.scorers
    sides = {game.side_of(player) for player in scorers}
    if not scorers:
        ctx.say_one_of(_NOBODY)
    elif len(scorers) == len(game.present) > 1:
        ctx.say_one_of(_EVERYONE)
    elif game.question.kind == NUMBER:
        ctx.say("The closest: {names}.", names=ctx.names(scorers))
    elif len(sides) == 1 or len(scorers) <= _NAMED_AT_MOST:
        praise(ctx.names(scorers), ctx, _FOR_NAMES)
    else:
        ctx.say_one_of(_SEVERAL, n=len(sides))
    if game.fastest:
        ctx.say("The fastest: {names}.", names=ctx.names([game.fastest]))
    elif len(sides) > 1:
        announce_news(before, game, ctx)
