"""From power-on to a game, with no keyboard: (resume ->) choose -> join -> format."""

from dataclasses import replace

from pibuzz.core.buttons import NO, YES
from pibuzz.core.games import GAMES
from pibuzz.core.play import Format
from pibuzz.core.scene import Look, Moment, Scene
from pibuzz.core.settings import PAGE
from pibuzz.core.table import matches
from pibuzz.core.table.state import FIRST_GAME, Table
from pibuzz.core.units import MS
from pibuzz.core.views import Row, Screen, View

SIDE_LIT = 900 * MS


def press(table: Table, button: str, m: Moment) -> Table:
    match table.stage, button:
        case "resume", "yes":
            return matches.resume(table, m)
        case "resume", "no":
            return to_choice(table, m)
        case "choose", "yes":
            return enter(table, "join", m)
        case "choose", "no":
            names = list(GAMES)
            following = names[(names.index(table.game) + 1) % len(names)]
            return enter(replace(table, game=following), "choose", m)
        case "join", "yes":
            return enter(replace(table, format=""), "format", m)
        case "join", "no":
            return _leave(table, m) if table.joined else to_choice(table, m)
        case "format", "yes":
            return matches.start(table, m)
        case "format", "no":
            names = [each.name for each in fitting(table)]
            following = names[(names.index(table.format) + 1) % len(names)]
            return enter(replace(table, format=following), "format", m)
        case "join", _:
            return _join(table, button, m)
        case "format", _ if button not in (YES, NO, *table.joined):
            m.hush()
            return _join(replace(table, stage="join"), button, m)
    return table


def rematch(table: Table, m: Moment) -> Table:
    if table.chosen_format in fitting(table):
        return matches.start(table, m)
    return enter(replace(table, match=None), "format", m)  # the page has been turned off


def to_choice(table: Table, m: Moment) -> Table:
    return enter(replace(table, game=FIRST_GAME, joined=(), match=None), "choose", m)


def enter(table: Table, stage: str, m: Moment) -> Table:
    m.hush()
    if stage == "format":
        formats = fitting(table)
        if not formats:
            m.speak(_needed(table, m))
            return replace(table, stage="join", menu=None)
        if table.format not in (each.name for each in formats):
            table = replace(table, format=first_format(formats, len(table.joined)).name)
    table = replace(table, stage=stage, since=m.now, menu=None)
    _announce(table, m)
    return table


def fitting(table: Table) -> list[Format]:
    return [
        each
        for each in table.rulebook.formats
        if len(table.joined) in each.buttons and (table.settings[PAGE] or not each.needs_page)
    ]


def first_format(formats: list[Format], players: int) -> Format:
    return next((each for each in formats if players in each.first_with), formats[0])


def view(table: Table, look: Look) -> View:
    title = look.tr(table.rulebook.title)
    if table.play:
        yes, no = look.tr("Resume"), look.tr("New game")
        rows = table.play.score_rows(look)
        return View(Screen(title=look.tr("Resume {game}?", game=title), rows=rows, yes=yes, no=no))
    if table.stage == "choose":
        screen = Screen(
            title=look.tr("Choose a game"),
            corner=f"{list(GAMES).index(table.game) + 1}/{len(GAMES)}",
            picture=table.rulebook.picture,
            text=title,
            yes=look.tr("Play"),
            no=look.tr("Next"),
        )
        return View(screen)
    if table.stage == "join":
        enough = bool(fitting(table))
        screen = Screen(
            title=look.tr("Who's playing?") if enough or not table.joined else _needed(table, look),
            text="" if table.joined else look.tr("Press your button to join"),
            rows=tuple(Row(look.name(button), "") for button in table.joined),
            yes=look.tr("Ready") if enough else "",
            no=look.tr("Remove") if table.joined else look.tr("Back"),
        )
        return View(screen, frozenset(table.joined))
    proposed = table.chosen_format
    sides = proposed.sides(table.joined)
    lit = sides[look.cycle(table.since, SIDE_LIT, len(sides))]
    screen = Screen(
        title=look.tr(proposed.title),
        rows=tuple(Row(" + ".join(map(look.name, side)), "", side == lit) for side in sides),
        yes=look.tr("Start"),
        no=look.tr("Another") if len(fitting(table)) > 1 else "",
    )
    return View(screen, frozenset(lit))


def _needed(table: Table, scene: Scene) -> str:
    fewest = min(min(each.buttons) for each in table.rulebook.formats)
    return scene.tr("At least {n} players", n=fewest)


def _join(table: Table, button: str, m: Moment) -> Table:
    if not table.joined:
        m.hush()
    m.chirp(button)
    m.speak(m.name(button))
    return table if button in table.joined else replace(table, joined=(*table.joined, button))


def _leave(table: Table, m: Moment) -> Table:
    m.hush()
    m.say("{name} leaves.", name=m.name(table.joined[-1]))
    return replace(table, joined=table.joined[:-1])


def _announce(table: Table, m: Moment) -> None:
    match table.stage:
        case "resume":
            m.say("There is an unfinished game of {game}.", game=m.tr(table.rulebook.title))
            m.say("Yes to resume it. No for a new game.")
        case "choose":
            m.say(table.rulebook.title)
            m.say("Yes to play. No for another game.")
        case "join":
            m.say("Press your button to join.")
            if table.rulebook.join_advice:
                m.say(table.rulebook.join_advice)
            m.say("Then press yes.")
        case "format":
            proposed = table.chosen_format
            m.say(proposed.explanation)
            if proposed.side_size > 1:
                for side in proposed.sides(table.joined):
                    m.speak(m.names(side))
            if len(fitting(table)) > 1:
                m.say("Yes to start. No to play another way.")
            else:
                m.say("Yes to start.")
