"""From power-on to a game, with no keyboard: (resume ->) choose -> join -> format."""

from dataclasses import replace

from pibuzz.core.buttons import NO, YES
from pibuzz.core.context import Context, DrawContext, StepContext
from pibuzz.core.display import Display, Row, Screen
from pibuzz.core.flow import matches
from pibuzz.core.flow.state import FIRST_GAME, BoxState
from pibuzz.core.game import Format
from pibuzz.core.games import GAMES
from pibuzz.core.settings import PAGE
from pibuzz.core.units import MS

SIDE_LIT = 900 * MS


def press(state: BoxState, button: str, ctx: StepContext) -> BoxState:
    match state.stage, button:
        case "resume", "yes":
            return matches.resume(state, ctx)
        case "resume", "no":
            return to_choice(state, ctx)
        case "choose", "yes":
            return enter(state, "join", ctx)
        case "choose", "no":
            names = list(GAMES)
            following = names[(names.index(state.game_name) + 1) % len(names)]
            return enter(replace(state, game_name=following), "choose", ctx)
        case "join", "yes":
            return enter(replace(state, format=""), "format", ctx)
        case "join", "no":
            return _leave(state, ctx) if state.joined else to_choice(state, ctx)
        case "format", "yes":
            return matches.start(state, ctx)
        case "format", "no":
            names = [each.name for each in fitting(state)]
            following = names[(names.index(state.format) + 1) % len(names)]
            return enter(replace(state, format=following), "format", ctx)
        case "join", _:
            return _join(state, button, ctx)
        case "format", _ if button not in (YES, NO, *state.joined):
            ctx.hush()
            return _join(replace(state, stage="join"), button, ctx)
    return state


def rematch(state: BoxState, ctx: StepContext) -> BoxState:
    if state.chosen_format in fitting(state):
        return matches.start(state, ctx)
    return enter(replace(state, match=None), "format", ctx)  # the page has been turned off


def to_choice(state: BoxState, ctx: StepContext) -> BoxState:
    return enter(replace(state, game_name=FIRST_GAME, joined=(), match=None), "choose", ctx)


def enter(state: BoxState, stage: str, ctx: StepContext) -> BoxState:
    ctx.hush()
    if stage == "format":
        formats = fitting(state)
        if not formats:
            ctx.speak(_needed(state, ctx))
            return replace(state, stage="join", menu=None)
        if state.format not in (each.name for each in formats):
            state = replace(state, format=first_format(formats, len(state.joined)).name)
    state = replace(state, stage=stage, since=ctx.now, menu=None)
    _announce(state, ctx)
    return state


def fitting(state: BoxState) -> list[Format]:
    return [
        each
        for each in state.rulebook.formats
        if len(state.joined) in each.buttons and (state.settings[PAGE] or not each.needs_page)
    ]


def first_format(formats: list[Format], players: int) -> Format:
    return next((each for each in formats if players in each.first_with), formats[0])


def display(state: BoxState, ctx: DrawContext) -> Display:
    title = ctx.tr(state.rulebook.title)
    if state.game:
        yes, no = ctx.tr("Resume"), ctx.tr("New game")
        rows = state.game.score_rows(ctx)
        return Display(
            Screen(title=ctx.tr("Resume {game}?", game=title), rows=rows, yes=yes, no=no)
        )
    if state.stage == "choose":
        screen = Screen(
            title=ctx.tr("Choose a game"),
            corner=f"{list(GAMES).index(state.game_name) + 1}/{len(GAMES)}",
            picture=state.rulebook.picture,
            text=title,
            yes=ctx.tr("Play"),
            no=ctx.tr("Next"),
        )
        return Display(screen)
    if state.stage == "join":
        enough = bool(fitting(state))
        screen = Screen(
            title=ctx.tr("Who's playing?") if enough or not state.joined else _needed(state, ctx),
            text="" if state.joined else ctx.tr("Press your button to join"),
            rows=tuple(Row(ctx.name(button), "") for button in state.joined),
            yes=ctx.tr("Ready") if enough else "",
            no=ctx.tr("Remove") if state.joined else ctx.tr("Back"),
        )
        return Display(screen, frozenset(state.joined))
    proposed = state.chosen_format
    sides = proposed.sides(state.joined)
    lit = sides[ctx.cycle(state.since, SIDE_LIT, len(sides))]
    screen = Screen(
        title=ctx.tr(proposed.title),
        rows=tuple(Row(" + ".join(map(ctx.name, side)), "", side == lit) for side in sides),
        yes=ctx.tr("Start"),
        no=ctx.tr("Another") if len(fitting(state)) > 1 else "",
    )
    return Display(screen, frozenset(lit))


def _needed(state: BoxState, ctx: Context) -> str:
    fewest = min(min(each.buttons) for each in state.rulebook.formats)
    return ctx.tr("At least {n} players", n=fewest)


def _join(state: BoxState, button: str, ctx: StepContext) -> BoxState:
    if not state.joined:
        ctx.hush()
    ctx.chirp(button)
    ctx.speak(ctx.name(button))
    return state if button in state.joined else replace(state, joined=(*state.joined, button))


def _leave(state: BoxState, ctx: StepContext) -> BoxState:
    ctx.hush()
    ctx.say("{name} leaves.", name=ctx.name(state.joined[-1]))
    return replace(state, joined=state.joined[:-1])


def _announce(state: BoxState, ctx: StepContext) -> None:
    match state.stage:
        case "resume":
            ctx.say("There is an unfinished game of {game}.", game=ctx.tr(state.rulebook.title))
            ctx.say("Yes to resume it. No for a new game.")
        case "choose":
            ctx.say(state.rulebook.title)
            ctx.say("Yes to play. No for another game.")
        case "join":
            ctx.say("Press your button to join.")
            if state.rulebook.join_advice:
                ctx.say(state.rulebook.join_advice)
            ctx.say("Then press yes.")
        case "format":
            proposed = state.chosen_format
            ctx.say(proposed.explanation)
            if proposed.side_size > 1:
                for side in proposed.sides(state.joined):
                    ctx.speak(ctx.names(side))
            if len(fitting(state)) > 1:
                ctx.say("Yes to start. No to play another way.")
            else:
                ctx.say("Yes to start.")
