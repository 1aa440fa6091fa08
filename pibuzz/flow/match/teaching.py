"""Decides when a game teaches, and remembers what it has taught.

A course is one format of one game. Each of its lessons is given once, and the course ends with the
first game that is played in it. `taught` holds both finished courses and single lessons.
A table that knows a game and only changes its teams needs no second course.
"""

from dataclasses import replace

from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.kit.lessons import Lessons
from pibuzz.core.settings import TEACH
from pibuzz.flow.state import BoxState


def is_teaching(state: BoxState) -> bool:
    wanted = state.settings[TEACH] != "never" or state.speech.lessons_asked_for
    return wanted and _course(state) not in state.speech.taught


def lessons_for(state: BoxState) -> Lessons:
    if not is_teaching(state):
        return Lessons()
    return Lessons(_course(state), state.speech.taught, state.speech.latest_lessons)


def at_the_start(state: BoxState) -> BoxState:
    state = state.having(replace(state.speech, latest_lessons=()))
    return from_the_top(state) if state.settings[TEACH] == "always" else state


def with_only_what_is_new(state: BoxState, game: Game, ctx: StepContext) -> BoxState:
    """Tells how teams score, in place of a course that would repeat one that is finished."""
    if state.settings[TEACH] == "always" or not is_teaching(state):
        return state
    guide, in_teams = game.guide(game.format, ctx), game.rulebook.format(game.format).in_teams
    finished = (
        game.guide(each.name, ctx)
        for each in game.rulebook.formats
        if f"{state.setup.game}/{each.name}" in state.speech.taught and (in_teams or each.in_teams)
    )
    alike = [each for each in finished if each._replace(scoring=guide.scoring) == guide]
    if not alike:
        return state
    if in_teams:
        known = [line for each in alike for line in each.scoring]
        ctx.speak_all(line for line in guide.scoring if line not in known)
    return state.having(replace(state.speech, taught=(*_other_courses(state), _course(state))))


def from_the_top(state: BoxState) -> BoxState:
    return state.having(replace(state.speech, taught=_other_courses(state), latest_lessons=()))


def for_new_guests(state: BoxState) -> BoxState:
    return state.having(replace(state.speech, taught=(), latest_lessons=(), lessons_asked_for=True))


def after_effect(
    state: BoxState, before: Game, after: Game, lessons: Lessons, resuming: bool
) -> BoxState:
    """A lesson counts as taught once play moves on, so one that a pause cuts off is given again."""
    if not lessons.course:
        return state
    speech = state.speech
    if after.over and after.turn > 1:
        taught = (*_other_courses(state), lessons.course)
        speech = replace(speech, taught=taught, latest_lessons=(), lessons_asked_for=False)
    elif resuming or (before.phase, before.since) == (after.phase, after.since):
        latest = dict.fromkeys((*speech.latest_lessons, *lessons.given))
        speech = replace(speech, latest_lessons=tuple(latest))
    else:
        taught = speech.taught + speech.latest_lessons
        speech = replace(speech, taught=taught, latest_lessons=tuple(lessons.given))
    return state.having(speech)


def _course(state: BoxState) -> str:
    return f"{state.setup.game}/{state.setup.format}"


def _other_courses(state: BoxState) -> tuple[str, ...]:
    return tuple(each for each in state.speech.taught if each.partition(":")[0] != _course(state))
