"""The prompt of each stage of the set-up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import LONGEST_LIST, DrawContext, StepContext
from pibuzz.core.kit.lineup import Lineup
from pibuzz.core.kit.prompt import Answer, Move, Prompt, holding
from pibuzz.core.kit.scoreboard import score_rows
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.text import Counted, Joined, Text
from pibuzz.core.units import MS
from pibuzz.flow.match import matches, practice, teaching
from pibuzz.flow.match.state import Match
from pibuzz.flow.people import identity, teams
from pibuzz.flow.people.roster import same_players, with_match
from pibuzz.flow.programme import speech
from pibuzz.flow.setup.options import (
    fitting,
    following_format,
    games_on_offer,
    is_enough,
    may_keep_the_players,
    needed,
    open_doubt,
    with_joined,
    without_a_buzzer,
)
from pibuzz.flow.setup.stages import enter, to_choice
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState

SIDE_LIT = 900 * MS
_PRACTICE = Text("Practice turn")


def prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    if state.match:
        return _resume_prompt(state, state.match, ctx)
    if state.stage == "choose":
        return _choose_prompt(state)
    return _join_prompt(state, ctx) if state.stage == "join" else format_prompt(state, ctx)


def doubt_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt | None:
    if (doubt := open_doubt(state)) is None:
        return None

    def settle(same: bool, step: StepContext) -> BoxState:
        return enter(identity.answered(state, doubt.seat, same, step), state.stage, step)

    yes, no = Answer(Text("Yes"), partial(settle, True)), Answer(Text("No"), partial(settle, False))
    return Prompt(Screen(text=identity.question(doubt, ctx)), {YES: yes, NO: no}, (doubt.seat,))


def format_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    def another(step: StepContext) -> BoxState:
        as_before = state.setup.joined == same_players(state)
        arrange = teams.as_before if as_before else teams.proposed
        return enter(arrange(state, following_format(state)), "format", step)

    sides, joined = state.setup.teams, state.setup.joined
    lit = sides[ctx.cycle(state.setup.since, SIDE_LIT, len(sides))]
    rows = tuple(Row(ctx.team(side.players), "", side == lit) for side in sides)
    screen = Screen(title=Text(state.chosen_format.title), rows=rows)
    if state.chosen_format.in_teams and len(sides) > LONGEST_LIST:  # a few at a time, to be legible
        at = sides.index(lit)
        screen = replace(screen, corner=f"{at + 1}/{len(sides)}", rows=rows[at - at % 3 :][:3])
    answers, is_new = joining(state, joined), teaching.is_teaching(teaching.at_the_start(state))
    for seat in state.seats_of(joined):
        if state.chosen_format.in_teams:
            answers[seat] = Answer("", partial(_tell_the_team, state, state.people.at(seat).id))
        answers[holding(seat)] = Answer("", partial(practice.begin, state))
        if is_new:
            answers[Move(seat, "practice")] = replace(answers[holding(seat)], label=_PRACTICE)
    answers[YES] = Answer(Text("Start"), partial(matches.start, state))
    if len(fitting(state)) > 1:
        answers[NO] = Answer(Text("Another"), another)
    return Prompt(screen, answers, state.seats_of(lit.players))


def joining(state: BoxState, but: Sequence[str]) -> BoxAnswers:
    def join(player: str, ctx: StepContext) -> BoxState:
        if not state.setup.joined or state.stage != "join":
            ctx.hush()
        ctx.chirp(player)
        ctx.speak(ctx.name(player))
        # Those who were put in with no press can still choose partners by the order of theirs.
        moves = state.people.seats[player] in state.phones.eager
        earlier = (each for each in state.setup.joined if not (moves and each == player))
        joined = tuple(dict.fromkeys((*earlier, player)))
        return state.having(replace(state.setup, stage="join", joined=joined))

    seated = state.people.seated
    return {each.seat: Answer("", partial(join, each.id)) for each in seated if each.id not in but}


def _resume_prompt(state: BoxState, match: Match, ctx: DrawContext) -> BoxPrompt:
    def resume(step: StepContext) -> BoxState:
        seated = replace(match, game=match.game.without(*without_a_buzzer(state)))
        return matches.resume(with_match(state, seated), step)

    def shelve(step: StepContext) -> BoxState:
        step.say("Game put aside. You can bring it back later.")
        if state.programme:  # it may be from another night
            return enter(matches.shelved(state, step.now), "resume", step)
        return to_choice(state, step)

    screen = Screen(
        title=Text("Resume {game}?", game=Text(state.rulebook.title)),
        rows=score_rows(match.game, ctx),
    )
    if missing := len(without_a_buzzer(state)):
        told = Counted(
            "One player has no button here.", "{n} players have no button here.", missing
        )
        screen = replace(screen, rows=(), text=told)
    yes, no = Answer(Text("Resume"), resume), Answer(Text("New game"), shelve)
    return Prompt(screen, {YES: yes, NO: no})


def _choose_prompt(state: BoxState) -> BoxPrompt:
    names, offered = games_on_offer(state), state.setup.on_offer
    at = names.index(offered) + 1 if offered in names else 0
    screen = Screen(
        title=Text("Choose a game"),
        corner=f"{at}/{len(names)}",
        picture="trophy" if state.setup.draft else state.rulebook.picture,
        text=Text(speech.TITLE if state.setup.draft else state.rulebook.title),
    )
    play = Answer(Text("Play"), partial(enter, state, "join"))
    following = partial(to_choice, state, game=names[at % len(names)])
    return Prompt(screen, {YES: play, NO: Answer(Text("Next"), following)})


def _join_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    def remove(player: str, step: StepContext) -> BoxState:
        step.hush()
        step.say("{name} leaves.", name=step.name(player))
        return with_joined(state, [each for each in joined if each != player])

    joined, enough = state.setup.joined, is_enough(state)
    screen = Screen(
        title=Text("Who's playing?") if enough or not joined else needed(state),
        text="" if joined else Text("Press your button to join"),
        rows=tuple(Row(ctx.name(player), "") for player in joined),
    )
    answers = joining(state, ())
    # With too few players, yes has no label, and only says how many are needed.
    propose = partial(enter, with_joined(state, joined), "plan" if state.setup.draft else "format")
    answers[YES] = Answer(Text("Ready") if enough else "", propose)
    if may_keep_the_players(state):
        answers[YES] = Answer(Text("Same players"), _with_same_players(state))
    back = Answer(Text("Back"), partial(to_choice, state, game=state.setup.on_offer))
    answers[NO] = back
    for player in joined:
        if (seat := state.people.seats.get(player, "")) in state.phones.eager:
            answers[Move(seat, "rest")] = Answer(Text("Sit out"), partial(remove, player))
        if seat not in state.phones.eager or seat in state.phones.dropped:
            answers[NO] = Answer(Text("Remove"), partial(remove, player))
    return Prompt(screen, answers, state.seats_of(joined))


def _with_same_players(state: BoxState) -> Callable[[StepContext], BoxState]:
    again = with_joined(state, same_players(state))
    if state.setup.draft:
        return partial(enter, again, "plan")
    if len(formats := fitting(again)) == 1:
        return partial(matches.start, teams.as_before(again, formats[0]))
    return partial(enter, again, "format")


def _tell_the_team(state: BoxState, player: str, ctx: StepContext) -> BoxState:
    team = Lineup(sides=state.setup.teams).team_of(player)
    ctx.hush()
    ctx.speak(Joined(ctx.name(player), ctx.names(team), by=": "))
    return state
