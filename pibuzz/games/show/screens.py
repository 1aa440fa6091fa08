"""What the OLED shows in the show. It is all that a table needs, but for pictures."""

import textwrap

from pibuzz.core.kit.context import Context, DrawContext
from pibuzz.core.kit.scoreboard import score_rows
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.questions import NUMBER, OPEN, TRUTH
from pibuzz.core.settings import set_title
from pibuzz.core.text import Counted, Joined, Text, Wording
from pibuzz.core.units import SECOND
from pibuzz.games.show import reading
from pibuzz.games.show import rulebook as house
from pibuzz.games.show.state import TEXT, ShowState

_COLUMNS, _LINES = 24, 4  # of small type, between a title and a footer
_LISTED_WHOLE = 16  # characters of a choice, beside its letter or colour
_A_PAGE = 4 * SECOND


def screen(game: ShowState, ctx: DrawContext) -> Screen:
    title, question = question_number(game), game.question
    match game.phase:
        case house.PICK:
            return _offer(game, ctx)
        case house.INTRO:
            heading = question.round if game.opens_a_round else question.topic
            text = _paged(heading, game, ctx) or _what_to_do(game)
            return Screen(title=title, text=text, note=_what_to_do(game) if heading else "")
        case house.ANSWER:
            return Screen(
                title="" if game.margins else Text("Your answer?"),
                text=ctx.name(game.owner),
                rows=game.rival_rows(ctx),
                clock=game.clock(ctx),
            )
        case house.TABLE_VERDICT:
            return Screen(title=Text("Did they get it?"), text=_paged(question.answer, game, ctx))
        case house.REVEAL:
            return _reveal(game, ctx)
        case house.CHOOSING:
            return _choices(game, ctx)
    corner = Text("Slap!") if question.kind == OPEN else ""
    return Screen(title=title, corner=corner, text=_asked(game, ctx), clock=game.clock(ctx))


def question_number(game: ShowState) -> Text:
    if game.sudden_death:
        return Text("Sudden death")
    number = f"{game.turn}/{game.length}"
    return Text("Question {n}", n=number)


def _offer(game: ShowState, ctx: Context) -> Screen:
    names, count = ctx.library.set_names, len(game.question_set(ctx).questions)
    place = names.index(game.set_name) + 1 if game.set_name in names else 0
    return Screen(
        title=Text("Which set?"),
        corner=f"{place}/{len(names)}",
        text=set_title(game.set_name, ctx.library),
        note=Counted("{n} question", "{n} questions", count),
    )


def _what_to_do(game: ShowState) -> Text:
    if game.question.kind == OPEN:
        return Text("Fastest slap!")
    if game.question.kind == NUMBER:
        return Text("Closest number")
    return Text("True or false?") if game.question.kind == TRUTH else Text("Pick one")


def _asked(game: ShowState, ctx: DrawContext) -> Wording:
    return _paged(game.question.text, game, ctx) or reading.wording(game)


def _choices(game: ShowState, ctx: DrawContext) -> Screen:
    choices, clock = game.question.choices, game.clock(ctx)
    title = _what_to_do(game) if game.question.kind == TRUTH else question_number(game)
    if game.up is not None:
        corner = reading.label(game.up, game, ctx)
        return Screen(
            title=Text("Slap for"), corner=corner, text=_paged(choices[game.up], game, ctx)
        )
    if game.step == TEXT:
        return Screen(title=title, text=_asked(game, ctx))
    are_short, place = max(map(len, choices)) <= _LISTED_WHOLE, game.being_read
    if place is None:  # time to think: the choices, and then the question again
        pages = 1 if are_short else len(choices)
        place = ctx.cycle((game.next_at or 0) - game.span, _A_PAGE, pages + 1) if clock else 0
        if place == pages:
            return Screen(title=title, text=_asked(game, ctx), clock=clock)
        title = Text("Slap on yours!") if game.in_turn else title
    if are_short:
        rows = (
            Row(Joined(reading.label(at, game, ctx), each, by=": "), "", at == game.being_read)
            for at, each in enumerate(choices)
        )
        return Screen(title=title, rows=tuple(rows), clock=clock)
    text = _paged(choices[place], game, ctx)
    return Screen(title=reading.label(place, game, ctx), text=text, clock=clock)


def _reveal(game: ShowState, ctx: DrawContext) -> Screen:
    question, scorers = game.question, game.scorers
    pages = [Screen(title=Text("The answer"), text=page) for page in _pages(question.answer)]
    if scorers and question.kind != OPEN:
        pages.append(Screen(title=Text("Right"), text=ctx.names(scorers)))
    pages += (Screen(title=Text("The answer"), text=page) for page in _pages(question.note))
    pages.append(Screen(title=Text("Scores"), rows=score_rows(game, ctx)))
    return pages[ctx.cycle(game.since, (_A_PAGE if question.note else _A_PAGE // 2), len(pages))]


def _paged(text: str, game: ShowState, ctx: DrawContext) -> str:
    pages = _pages(text) or [""]
    return pages[ctx.cycle(game.since, _A_PAGE, len(pages)) if len(pages) > 1 else 0]


def _pages(text: str) -> list[str]:
    lines = textwrap.wrap(text, _COLUMNS - 1)
    pages = [" ".join(lines[at : at + _LINES]) for at in range(0, len(lines), _LINES)]
    return [text] if len(pages) == 1 else [f"{page}…" for page in pages[:-1]] + pages[-1:]
