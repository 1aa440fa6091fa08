"""The prompt while a game runs: the game's own answers, or at its end, the podium's."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.prompt import Answer, Key, Move, Prompt, holding
from pibuzz.core.kit.scoreboard import leading_sides, score_rows
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Counted, Text, phrase
from pibuzz.core.units import SECOND
from pibuzz.flow.match import matches
from pibuzz.flow.menu import players_view, vote_view
from pibuzz.flow.people import roster, teams
from pibuzz.flow.people.changes import seats_in_play
from pibuzz.flow.programme import speech
from pibuzz.flow.programme.ranking import Standing, public_ranking
from pibuzz.flow.setup import options, stages
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState

PODIUM_SCREEN = 4 * SECOND
INVITATION_SHOWN = 4 * SECOND
_HOW_TO_JOIN = phrase("{name}, to join, press menu, then your button.")
_BY_PHONE = phrase("{name}, ask to join on your phone.")


def prompt(state: BoxState, game: Game, ctx: DrawContext) -> BoxPrompt:
    with game_context(state, ctx) as in_game:
        asked = _podium(state, game, in_game) if game.over else _turn(state, game, in_game)
    seated = seats_in_play(state)
    unseated = [seat for seat in PLAYERS if seat not in seated]
    offers: BoxAnswers = {}
    for seat in unseated:
        how = _BY_PHONE if seat in ctx.on_phones else _HOW_TO_JOIN
        offers[seat] = Answer("", partial(players_view.tell_how, state, seat, how))
    for seat in seated if game.phase == game.rulebook.verdict else ():
        offers[Move(seat, "vote")] = Answer(Text("Ask for a vote"), partial(vote_view.begin, state))
    screen = asked.screen
    for button, time in state.speech.invited_at.items():
        has_a_button = button in unseated and button not in ctx.on_phones
        if has_a_button and not screen.rows and ctx.before(time + INVITATION_SHOWN):
            screen = replace(screen, note=Text("To join: menu"))
    return replace(asked, screen=screen, answers={**offers, **asked.answers})


@contextmanager
def game_context(state: BoxState, ctx: DrawContext) -> Iterator[DrawContext]:
    """Draws on the game's clock, and passes on to `ctx` when the game's picture will change."""
    in_game = state.in_game(ctx)
    yield in_game
    if in_game.changes_at is not None:
        ctx.before(in_game.changes_at + state.play.epoch)


def _turn(state: BoxState, game: Game, ctx: DrawContext) -> BoxPrompt:
    answers: BoxAnswers = {}
    for key, answer in game.answers(ctx).items():
        effect = partial(_answer, state, key in (YES, NO, holding(YES)), answer.effect)
        answers[_by_seat(key, state.people.tags)] = Answer(answer.label, effect)
    screen = game.screen(ctx)
    if game.practice and screen.title:
        screen = replace(screen, title=Text("Practice: {title}", title=screen.title), corner="")
    elif game.practice:
        screen = replace(screen, note=Text("Practice turn"))
    if game.clock_stopped:
        screen = replace(screen, note=Text("Clock stopped"))
    is_busy = game.due is not None or screen.ticking or game.phase in game.rulebook.racing
    return Prompt(screen, answers, state.seats_of(game.lamps(ctx)), interruptible=not is_busy)


def _by_seat(key: Key, tags: Mapping[str, str]) -> Key:
    return key._replace(player=tags[key.player]) if isinstance(key, Move) else tags.get(key, key)


def _answer(state: BoxState, control: bool, effect: matches.Effect, ctx: StepContext) -> BoxState:
    if control:
        ctx.hush()  # the question has been answered
    return matches.play(state, effect, ctx)


def _podium(state: BoxState, game: Game, ctx: DrawContext) -> BoxPrompt:
    screens = [Screen(title=Text("Final scores"), rows=score_rows(game, ctx))]
    if champions := game.champions:
        title = Counted("Winner", "Winners", len(champions))
        screens.insert(0, Screen(title=title, picture="trophy", text=leading_sides(game, ctx)))
    onward = partial(stages.to_choice, state)
    answers: BoxAnswers = {
        YES: Answer(Text("Rematch"), partial(_rematch, state, game)),
        NO: Answer(Text("New game"), onward),
    }
    if programme := state.programme:
        answers = {YES: Answer(Text("Next game") if programme.ahead else Text("Podium"), onward)}
        if programme.ahead and (ranking := public_ranking(programme)):
            screens.append(Screen(title=Text("The evening"), rows=speech.rows(ranking, ctx)))
            answers |= _telling_each(state, ranking, ctx)
    elif roster.games_won(state.roster) > 1:
        screens.append(Screen(title=Text("Wins tonight"), rows=roster.win_rows(state.roster, ctx)))
    shown = screens[ctx.cycle(game.since, PODIUM_SCREEN, len(screens))]
    return Prompt(shown, answers, state.seats_of(champions))


def _telling_each(state: BoxState, ranking: Iterable[Standing], ctx: DrawContext) -> BoxAnswers:
    seats = {each: state.people.seats.get(each.player) for each in ranking}
    return {
        seat: Answer(
            "", partial(players_view.tell_once, state, seat, speech.own_standing(each, ctx))
        )
        for each, seat in seats.items()
        if seat and each.player in state.roster.players
    }


def _rematch(state: BoxState, game: Game, ctx: StepContext) -> BoxState:
    """Starts at once, unless people have come or gone so that teams or format must change."""
    chosen = state.chosen_format
    state = options.with_joined(matches.shelved(state, ctx.now), roster.same_players(state))
    if not options.fits(state, chosen):
        return stages.enter(state, "format", ctx)
    state, teams_before = teams.as_before(state, chosen), {side.players for side in game.sides}
    if chosen.in_teams and not teams_before >= {side.players for side in state.setup.teams}:
        return stages.enter(state, "format", ctx)
    return matches.start(state, ctx)
