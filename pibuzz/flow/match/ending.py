"""What the box says when a game ends."""

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.scoreboard import say_scores
from pibuzz.core.text import Counted, Text, in_points
from pibuzz.flow.people.roster import games_won, say_wins, winning_sides
from pibuzz.flow.people.state import Roster
from pibuzz.flow.programme import speech
from pibuzz.flow.state import BoxState


def announce_ending(game: Game, state: BoxState, ctx: StepContext) -> None:
    alone = len(game.sides) == 1
    if (game.champions or alone) and not ctx.resuming:
        ctx.sound(tones.FANFARE)
    if alone:
        ctx.say("Your score: {points}.", points=in_points(game.scores[0]))
    elif not game.champions:
        ctx.say("Nobody wins this one.")
    elif len(game.leaders) > 1:
        ctx.say("It's a tie for first place!")
    else:
        names = ctx.names(game.leaders[0].players)
        wordings = (
            Counted("{names} wins!", "{names} win!", len(game.winners), names=names),
            Text("Victory for {names}!", names=names),
            Text("The game goes to {names}!", names=names),
        )
        ctx.speak(ctx.variety.pick("winner", wordings[ctx.is_a_named_team(game.winners) :]))
    if ctx.chatty and not alone:
        say_scores(game, ctx)
    elif game.champions and len(game.leaders) > 1:
        say_scores(game, ctx, most=2)
    elif game.champions and not ctx.terse:
        ctx.speak(in_points(max(game.scores)))
    if state.programme:
        speech.after_a_game(state.programme, game, ctx)
        return
    if games_won(state.roster) > 1:
        _say_the_wins(state.roster, ctx)
    ctx.say("Yes for a rematch. No for another game.")


def _say_the_wins(roster: Roster, ctx: StepContext) -> None:
    counts = [count for _, count in winning_sides(roster)]
    if ctx.chatty:
        say_wins(roster, ctx)
    elif counts.count(counts[0]) == 1 and not ctx.terse:
        say_wins(roster, ctx, most=1)
