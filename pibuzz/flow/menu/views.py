"""The views that menu items open. Each is given `onward`, the answer that goes to the next item."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.scoreboard import say_scores, score_line, score_rows
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.text import Joined, Text
from pibuzz.core.units import MS, SECOND
from pibuzz.flow.match import undo
from pibuzz.flow.match.state import Match
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people import roster
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState
from pibuzz.games import GAMES

Effect = Callable[[StepContext], BoxState]
View = Callable[[BoxState, Menu, BoxAnswer, DrawContext], BoxPrompt]

LAMP_CHASE = 400 * MS
TESTED_LAMP = 2 * SECOND
EACH_ADDRESS = 6 * SECOND
EACH_LETTER, BETWEEN_TIPS = 70 * MS, 1 * SECOND


def opened(state: BoxState, item: str, ctx: StepContext, step: int = 0) -> BoxState:
    ctx.hush()
    return state.having(Menu(item, taken_at=ctx.now, step=step))


def showing(state: BoxState, item: str) -> Menu | None:
    """The menu, while that item's view is open."""
    menu = state.menu
    return menu if menu and menu.item == item and menu.taken_at is not None else None


def open_scores(state: BoxState, match: Match, may_correct: bool, ctx: StepContext) -> BoxState:
    say_scores(match.game, ctx)
    if may_correct:
        ctx.say("Yes to correct a score.")
    return opened(state, "scores", ctx)


def scores(
    match: Match,
    correct: Effect | None,
    state: BoxState,
    menu: Menu,
    onward: BoxAnswer,
    ctx: DrawContext,
) -> BoxPrompt:
    again = Answer(Text("Repeat"), partial(open_scores, state, match, False))
    yes = Answer(Text("Correct"), correct) if correct else again
    return Prompt(Screen(rows=score_rows(match.game, ctx)), {YES: yes, NO: onward})


def open_wins(state: BoxState, ctx: StepContext) -> BoxState:
    roster.say_wins(state.roster, ctx)
    return opened(state, "wins", ctx)


def wins(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    again = Answer(Text("Repeat"), partial(open_wins, state))
    return Prompt(Screen(rows=roster.win_rows(state.roster, ctx)), {YES: again, NO: onward})


def guide(state: BoxState, ctx: Context) -> Guide:
    """For the format in play, or before one is chosen, for the game's first."""
    format = state.setup.format or state.rulebook.formats[0].name
    return GAMES[state.setup.game].guide(format, state.in_game(ctx))


def open_help(state: BoxState, first_tip: int, ctx: StepContext) -> BoxState:
    tips = guide(state, ctx).tips[first_tip:]
    for tip, start in zip(tips, (0, *_ends(tips, ctx)), strict=False):
        ctx.speak(tip, start)
    return opened(state, "help", ctx, first_tip)


def open_rules(state: BoxState, ctx: StepContext) -> BoxState:
    """The help, from past the idea of the game: what settles an argument."""
    return open_help(state, len(guide(state, ctx).idea), ctx)


def how_to_play(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    tips = guide(state, ctx).tips
    first = menu.step % len(tips)  # a house rule that is changed from a phone can take a tip away
    ends = _ends(tips[first:-1], ctx)
    at = first + sum(not ctx.before((menu.taken_at or 0) + end) for end in ends)
    answers: BoxAnswers = {
        YES: Answer(f"{at + 1}/{len(tips)}…", partial(open_help, state, (at + 1) % len(tips))),
        NO: replace(onward, label=Text("Close")),
    }
    return Prompt(Screen(text=tips[at]), answers)


def _ends(tips: Sequence[Text], ctx: Context) -> list[int]:
    """The screen and the voice both follow these times, since nothing waits for the voice."""
    return list(accumulate(BETWEEN_TIPS + EACH_LETTER * len(tip.told(ctx.words)) for tip in tips))


def about_the_address(ctx: Context, is_starting: bool = False) -> tuple[Text, ...]:
    """Until the page has started, the box cannot tell whether it has an address."""
    if ctx.address and not ctx.phone_address:
        return (Text("Only this computer can open the page. For phones, start a party."),)
    if not (ctx.address or is_starting):
        return (Text("No network"),)
    scan = Text("Scan the code with a phone on the same network.")
    return scan if ctx.address else Text("The page is on."), Text("Press yes to hear the address.")


def address(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    def read_out(step: StepContext) -> BoxState:
        """For a box with no screen."""
        host, _, port = shown.partition(":")
        step.say("{a} dot {b} dot {c} dot {d}", **dict(zip("abcd", host.split("."), strict=True)))
        step.say("Colon: {digits}", digits=Joined(*port, by=", "))
        return state

    def explain(step: StepContext) -> BoxState:
        step.hush()
        step.speak_all(about_the_address(step))
        if state.hardware.can_open_wifi and not step.address:
            step.say("Take Own Wi-Fi in the menu, and I will open one.")
        return state

    shown = ctx.address.removeprefix("http://")
    if ctx.phone_address:
        answers: BoxAnswers = {YES: Answer(Text("Say it"), read_out), NO: onward}
        by_name = ctx.address_by_name and ctx.cycle(menu.taken_at or 0, EACH_ADDRESS, 2)
        text = ctx.address_by_name.removeprefix("http://") if by_name else shown
        return Prompt(Screen(qr=ctx.phone_address, text=text), answers)
    if ctx.address:
        screen = Screen(text=Text("Only this computer can open it. For phones: pibuzz party"))
    else:
        screen = Screen(title=Text("Phones and TV"), text=Text("No network"))
    return Prompt(screen, {YES: Answer(Text("Help"), explain), NO: onward})


def correction(
    match: Match, state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext
) -> BoxPrompt:
    game, seats = match.game, state.seats_of(match.game.players)

    def choose(button: str, step: StepContext) -> BoxState:
        step.hush()
        step.speak(score_line(game.side_of(state.people.at(button).id), step))
        if not menu.buttons:
            step.say("Yes adds. No takes away.")
            step.speak_all([] if step.host_has_a_phone else [Text("Menu resumes.")])
        return state.having(replace(menu, buttons=(button,)))

    def change(points: int, step: StepContext) -> BoxState:
        step.hush()
        return undo.correct(state, match, side.players[0], points, step)

    answers: BoxAnswers = {button: Answer("", partial(choose, button)) for button in seats}
    title = Text("Correct a score")
    if not set(menu.buttons).intersection(seats):
        screen = Screen(title=title, text=Text("Whose score? Press their button."))
        return Prompt(screen, answers | {NO: onward}, seats)
    side, amount = game.side_of(state.people.at(menu.buttons[0]).id), game.rulebook.correction
    answers[YES] = Answer(f"+{amount}", partial(change, amount))
    answers[NO] = Answer(f"-{amount}", partial(change, -amount))
    screen = Screen(title=title, count=str(side.score), text=ctx.names(side.players))
    return Prompt(screen, answers, state.seats_of(side.players))


def button_test(state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    def pressed(button: str, step: StepContext) -> BoxState:
        step.hush()
        if button in PLAYERS:
            step.chirp(state.people.at(button).id)
        step.speak(step.button_name(button))
        others = (each for each in menu.buttons if each != button)
        return state.having(replace(menu, buttons=(*others, button), taken_at=step.now))

    screen = Screen(
        title=Text("Test the buttons") if ctx.host_has_a_phone else Text("Menu ends the test"),
        text="" if menu.buttons else Text("Press each button"),
        rows=tuple(Row(ctx.button_name(b), "", b == menu.buttons[-1]) for b in menu.buttons),
    )
    answers: BoxAnswers = {b: Answer("", partial(pressed, b)) for b in (*PLAYERS, YES, NO)}
    latest, lamps = menu.taken_at or 0, state.hardware.wired or PLAYERS
    if menu.buttons and ctx.before(latest + TESTED_LAMP):
        return Prompt(screen, answers, set(menu.buttons[-1:]) & set(PLAYERS))
    return Prompt(screen, answers, (lamps[ctx.cycle(latest, LAMP_CHASE, len(lamps))],))


def confirmation(
    question: str, effect: Effect, state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext
) -> BoxPrompt:
    def decline(step: StepContext) -> BoxState:
        step.hush()
        step.say("Cancelled.")
        return state.having(Menu(menu.item))

    if menu.step:  # only powering off stays on its view once confirmed
        return Prompt(Screen(text=Text("Goodbye!")), {})
    answers: BoxAnswers = {YES: Answer(Text("Yes"), effect), NO: Answer(Text("No"), decline)}
    return Prompt(Screen(text=Text(question)), answers)
