"""The menu's items that are about the match."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.rulebook import END
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Joined, Text, phrase
from pibuzz.flow.editions import SECOND_CHANCES, TREE
from pibuzz.flow.match import matches, undo
from pibuzz.flow.match.state import Match
from pibuzz.flow.menu import views, vote_view
from pibuzz.flow.menu.item import Item, asking, confirmed
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import Effect, opened
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState

_TIED = Text("It's a tie. Play a sudden death?")


def for_the_match(state: BoxState, ctx: Context) -> Iterator[Item]:
    if last := undo.undoable(state):
        what = undo.describe_last(state, ctx)
        undone = Text("Undone: {what}.", what=what)
        take_back = partial(_then_resume, undone, partial(undo.undo, state, last))
        yield Item("undo", Text("Undo"), take_back, detail=what, separator=" ")
    if (match := state.match) is None:
        return
    correct, ask = None, asking(state, "correct", phrase("Whose score? Press their button."))
    if state.in_play and not state.play.parked:
        yield Item("correct", Text("Correct a score"), ask, partial(views.correction, match))
        correct = ask if state.edition.has(TREE) else None
    show = partial(views.open_scores, state, match, bool(correct))
    yield Item("scores", Text("Scores"), show, partial(views.scores, match, correct))
    if not state.in_play:
        return
    if match.redo:
        what = undo.describe(match.redo[-1].undone, ctx)
        redone = Text("Redone: {what}.", what=what)
        redo = partial(_then_resume, redone, partial(undo.redo, state, match))
        yield Item("redo", Text("Redo"), redo, detail=what, separator=" ")
    if judged := vote_view.disputed(state):
        begin, whose = partial(vote_view.begin, state), ctx.names(judged.claimants)
        yield Item(vote_view.ITEM, Text("Vote"), begin, vote_view.view, whose)
    if not match.game.over:
        yield _ending(state, match.game)
        for key, action in match.game.actions(state.in_game(ctx)).items():
            act = partial(_leave_with, state, action.effect)
            yield Item(key, action.label, act, by_phone=act)


def shelved(state: BoxState, place: int, match: Match) -> Item:
    def bring_back(step: StepContext) -> BoxState:
        return stages.enter(
            matches.offered(matches.shelved(state, step.now), match), "resume", step
        )

    scores = Joined(*(side.score for side in match.game.ranking[:3]), by=", ")
    detail = Joined(Text(match.game.rulebook.title), " (", scores, ")")
    label = Text("Unfinished game")
    return Item(f"shelved_{place}", label, bring_back, detail=detail, by_phone=bring_back)


def _ending(state: BoxState, game: Game) -> Item:
    def ended(sudden_death: bool, step: StepContext) -> Game:
        step.rule(END)
        return game.play_off(step) if sudden_death else game.finish(step)

    def offer(step: StepContext) -> BoxState:
        step.speak_all((_TIED, Text("Press yes or no.")))
        return opened(state, "end", step, step=1)

    def view(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
        if not menu.step:
            return views.confirmation(question, end, state, menu, onward, ctx)
        answers: BoxAnswers = {NO: Answer(Text("Leave it"), at_once)}
        if _may_play_off(state):
            answers[YES] = Answer(Text("Play"), partial(_leave_with, state, partial(ended, True)))
        return Prompt(Screen(text=_TIED), answers)

    at_once = partial(_leave_with, state, partial(ended, False))
    if game.practice:
        return Item("end", Text("End the practice"), at_once, by_phone=at_once)
    question, end = phrase("End the game?"), offer if _may_play_off(state) else at_once
    item = confirmed(state, "end", Text("End the game"), question, end)
    return replace(item, view=view, by_phone=end, grave=True)


def _may_play_off(state: BoxState) -> bool:
    match, rule = state.unfinished, state.rulebook.tiebreak
    if not (match and rule and state.edition.has(SECOND_CHANCES)):
        return False
    game, is_on = match.game, state.rulebook.in_force(match.rules)[rule]
    return match.is_played and not game.sudden_death and game.goes_to_sudden_death(is_on)


def _leave_with(state: BoxState, effect: matches.Effect, ctx: StepContext) -> BoxState:
    return matches.play(matches.unpaused(state, ctx), effect, ctx)


def _then_resume(told: Text, effect: Effect, ctx: StepContext) -> BoxState:
    ctx.speak(told)
    return matches.resume(effect(ctx), ctx)
