"""What the box says in the quiz. It keeps quiet while someone answers."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.score_news import announce_news, announce_point, announce_sudden_death
from pibuzz.core.kit.scoreboard import say_out, say_standings, score_line
from pibuzz.core.kit.tips import say_how_to_undo
from pibuzz.core.text import Text, in_points, phrase
from pibuzz.games.quiz import rulebook as house

_NEXT = (phrase("Question {n}"), phrase("On to question {n}."), phrase("Now, question {n}."))
QUESTIONS_A_ROUND = 5  # the standings come between rounds


def guide(format: str, ctx: Context) -> Guide:
    right, wrong = (in_points(abs(ctx.settings[s])) for s in (house.RIGHT, house.WRONG))
    scoring = [Text("A right answer scores {points}.", points=right)]
    if ctx.settings[house.WRONG] < 0:
        scoring.append(Text("A wrong answer costs {points}.", points=wrong))
    if house.RULEBOOK.format(format).in_teams:
        scoring.append(Text("Anyone may slap for their team, and a team has one try."))
    if target := ctx.settings[house.TARGET]:
        scoring.append(Text("The first to {points} wins.", points=in_points(target)))
    if questions := ctx.settings[house.QUESTIONS]:
        scoring.append(Text("The game ends with question {n}.", n=questions))
    if not (target or questions or ctx.on_phones):
        scoring.append(Text("When you have had enough, end the game from the menu."))
    return Guide(
        idea=(
            Text("One of you reads out questions of their own, and the first to slap answers."),
            Text("The host presses yes if it is right, or no to let the others try.")
            if ctx.host_has_a_phone
            else Text("Whoever asked presses yes if it is right, or no to let the others try."),
        ),
        example=(
            Text("Suppose the question is how many legs a spider has."),
            Text("You slap, I call your name, and you say eight."),
        ),
        rules=(Text("Answer only when I call your name. One try each for a question."),),
        scoring=tuple(scoring),
    )


def announce(game: Game, ctx: StepContext) -> None:
    if game.phase == "answer":
        ctx.speak(ctx.name(game.owner))
        if ctx.teach("slap"):
            ctx.say("Your answer?")
        if (left := game.left(ctx)) is not None:
            ctx.sound(tones.HORN, left)
        return
    if ctx.teach("idea"):
        ctx.explain(guide(game.format, ctx))
    elif game.turn > 1 and ctx.teach("scoring"):
        ctx.speak_all(guide(game.format, ctx).scoring)
    elif game.turn > 1 and ctx.teach("controls"):
        say_how_to_undo(ctx)
    if game.turn > 1 and _ends_a_round(game.turn - 1) and not (game.sudden_death or ctx.resuming):
        say_standings(game, ctx)
    if game.sudden_death:
        announce_sudden_death(game, ctx)
    elif game.turn == ctx.settings[house.QUESTIONS] and not game.practice:
        ctx.say("Last question!")
    elif ctx.resuming or not ctx.chatty:
        ctx.say("Question {n}", n=game.turn)
    else:
        ctx.say_one_of(_NEXT, n=game.turn)
    if game.phase == "reading" and ctx.teach("arming"):
        ctx.say("Read it out, then press yes to open the buzzers.")
        ctx.say("Whoever slaps too early has to wait a second.")
    elif game.phase == "open" and ctx.settings[house.ARMING]:
        ctx.say("The buzzers are open.")
    elif game.phase == "open" and ctx.teach("asking"):
        ctx.say("Ask away. If nobody knows, press yes for the next one.")


def buzzers_open(ctx: StepContext) -> None:
    ctx.sound(tones.REOPEN)
    if ctx.teach("asking"):
        ctx.say("Slap now! If nobody knows, press yes again.")


def question_number(game: Game, ctx: Context) -> Text:
    if game.sudden_death:
        return Text("Sudden death")
    last = ctx.settings[house.QUESTIONS]
    number = f"{game.turn}/{last}" if last else game.turn
    return Text("Question {n}", n=number)


def right(before: Game, after: Game, ctx: StepContext) -> None:
    ctx.sound(tones.WIN)
    if before.practice:
        return
    announce_point(before, after, ctx, with_news=not _ends_a_round(before.turn))
    if ctx.chatty:
        ctx.say("That makes {points}.", points=in_points(after.side_of(before.owner).score))


def _ends_a_round(question: int) -> bool:
    return question % QUESTIONS_A_ROUND == 0


def wrong(before: Game, after: Game, ctx: StepContext) -> None:
    ctx.sound(tones.REOPEN if after.still_in else tones.MISS)
    if after.scores != before.scores:
        ctx.speak(score_line(after.side_of(before.owner), ctx))
        announce_news(before, after, ctx)
    if after.still_in:
        say_out(before.team_of(before.owner), before.owner, ctx)
        if ctx.teach("miss"):
            ctx.say("The others can still slap.")
