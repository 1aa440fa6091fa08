"""What the box says of the programme and its ranking."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.scoreboard import LEADING_LINES, ranking_line, say_ranking
from pibuzz.core.kit.screen import Row
from pibuzz.core.text import Counted, Joined, Text, Wording, listing, phrase
from pibuzz.flow.programme.ranking import Standing, out_of_reach, public_ranking, rankings
from pibuzz.flow.programme.state import Programme
from pibuzz.games import GAMES

TITLE = phrase("A whole evening")
_DURATIONS = {
    30: phrase("Half an hour"),
    60: phrase("One hour"),
    90: phrase("An hour and a half"),
    120: phrase("Two hours"),
    180: phrase("Three hours"),
}
_STILL_LEADING = (
    phrase("{name} still leads the evening."),
    phrase("Still out in front: {name}."),
    phrase("{name} stays on top."),
)
_NEW_LEADER = (phrase("{name} takes the overall lead!"), phrase("A new leader: {name}!"))


def duration(minutes: int) -> Text:
    return Text(_DURATIONS[minutes]) if minutes in _DURATIONS else in_minutes(minutes)


def in_minutes(minutes: int) -> Text:
    return Counted("one minute", "{n} minutes", minutes)


def title_of(game: str) -> Text:
    return Text(GAMES[game].rulebook.title)


def each_name(players: Iterable[str], ctx: Context) -> Wording:
    """The ranking is of people, so no team's name stands for them."""
    return listing([ctx.name(player) for player in players])


def propose(programme: Programme, ctx: StepContext) -> None:
    ctx.say(
        "{duration}, and {n} games?", duration=duration(programme.minutes), n=len(programme.run)
    )
    ctx.say("Yes to start. No if you have more time, or less.")


def list_the_games(programme: Programme, ctx: StepContext) -> None:
    games = dict.fromkeys(slot.game for slot in programme.ahead)
    ctx.say("On the programme: {games}.", games=listing([*map(title_of, games)]))


def open_the_evening(programme: Programme, ctx: StepContext) -> None:
    list_the_games(programme, ctx)
    ctx.say("In each game, first place earns you ten stars, and last place one.")
    ctx.say("The last game counts double, and whoever has the most stars wins the evening.")


def tell_of_a_new_run(before: Programme, after: Programme, ctx: StepContext) -> None:
    if len(after.run) > len(before.run):
        ctx.say("We have time to spare, so the programme grows.")
    elif len(after.run) < len(before.run):
        ctx.say("Time is short, so the programme shrinks.")


def welcome_latecomers(programme: Programme, players: Iterable[str], ctx: StepContext) -> None:
    ranked = {each.player for each in public_ranking(programme)}
    if ranked and not ranked.issuperset(players):
        ctx.say("Latecomers start with as many stars as last place.")


def call_the_game(programme: Programme, players: Collection[str], ctx: StepContext) -> None:
    game = title_of(programme.ahead[0].game)
    if programme.is_at_its_last_game:
        ctx.say("The last game, and it counts double: {game}!", game=game)
        if leader := out_of_reach(programme, players):
            ctx.say(
                "Nobody can catch {name} now. The race is for second place!", name=ctx.name(leader)
            )
    else:
        ctx.speak(headed(number_of_the_game(programme), game))


def number_of_the_game(programme: Programme) -> Text:
    if programme.is_at_its_last_game:
        return Text("Last game: double")
    return Text("Game {number} of {games}", number=programme.played + 1, games=len(programme.run))


def after_a_game(programme: Programme, game: Game, ctx: StepContext) -> None:
    if not programme.ahead:
        if out_of_reach(programme, game.players):
            ctx.say("That was the last game. Press yes for the podium.")
        else:
            ctx.say("So who has won the evening? Press yes to find out.")
        return
    if not game.champions:
        ctx.say("That game earns no stars.")
    elif not ctx.terse:
        _tell_what_it_changed(programme, game, ctx)
    ctx.say("Yes for the next game.")


def _tell_what_it_changed(programme: Programme, game: Game, ctx: StepContext) -> None:
    *earlier, now = rankings(programme)
    won = in_stars(max(each.gained for each in now))
    if len(game.leaders) > 1:
        ctx.say("A tie shares the stars: {stars} each.", stars=won)
    elif len(game.champions) > 1:
        ctx.say("That earns {stars} each.", stars=won)
    elif earlier:
        ctx.say("That earns {stars}.", stars=won)
    if earlier and len(leaders := _leaders(now)) == 1:
        wordings = _STILL_LEADING if _leaders(earlier[-1]) == leaders else _NEW_LEADER
        ctx.say_one_of(wordings, name=ctx.name(leaders[0]))
    else:
        ctx.say("The evening so far:")
    say_the_ranking(programme, LEADING_LINES, ctx)
    if not earlier and len(now) > LEADING_LINES + 1:
        ctx.say("After each game, slap to hear your stars.")


def own_standing(standing: Standing, ctx: Context) -> Text:
    name, stars = ctx.name(standing.player), in_stars(standing.points)
    return Text("{name}: {stars}, in place {rank}.", name=name, stars=stars, rank=standing.rank)


def headed(title: Wording, *details: Wording) -> Text:
    return Text("{title}: {details}.", title=title, details=Joined(*details, by=", "))


def say_the_ranking(programme: Programme, most: int, ctx: StepContext) -> None:
    ranked = [(ctx.name(each.player), each.points) for each in public_ranking(programme)]
    say_ranking(ranked, most, partial(ranking_line, in_stars), ctx)


def in_stars(count: int) -> Text:
    """They are not called points, so that nobody takes them for a game's."""
    return Counted("one star", "{n} stars", count)


def rows(ranking: Sequence[Standing], ctx: Context) -> tuple[Row, ...]:
    return tuple(Row(ctx.name(each.player), str(each.points), each.rank == 1) for each in ranking)


def _leaders(ranking: Sequence[Standing]) -> list[str]:
    return [each.player for each in ranking if each.rank == 1]
