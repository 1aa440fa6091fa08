"""What each page is told. Only what is built here leaves the box, never the state itself."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import product

from pibuzz.content.art import pictures
from pibuzz.core.buttons import HOST, PLAYERS
from pibuzz.core.faults import NO_SOUND, worth_showing
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.game import OVER, Game
from pibuzz.core.kit.screen import Scoreboard
from pibuzz.core.names.people import Person
from pibuzz.core.names.table import advice
from pibuzz.core.settings import DECK, PAGE, PHONE_BUZZERS
from pibuzz.core.text import in_points
from pibuzz.flow.commands import SEATS
from pibuzz.flow.facts import facts
from pibuzz.flow.menu import cursor, vote_view
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people import identity, roster, seating, secrecy, teams
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.state import Request
from pibuzz.flow.prompts import prompt_id
from pibuzz.flow.state import BoxState
from pibuzz.web.evening_messages import of_the_evening, title
from pibuzz.web.host_messages import for_host
from pibuzz.web.link import Snapshot
from pibuzz.web.pairing import is_full
from pibuzz.web.trail import trail

Json = dict[str, object]


def for_everyone(box: Snapshot) -> Json:
    state, ctx, game = box.state, box.context, box.state.game
    typed, people, asking = ctx.words.typed, state.people, state.phones.shown_request
    margins, host_key = game.margins if game else (), state.phones.keys.get(HOST)
    wins = [[*map(typed, row[:2])] for row in roster.win_rows(state.roster, ctx)]
    faults = worth_showing(box.faults, state.settings[DECK], state.phase in ("choose", "resume"))
    shown: Json = {
        "type": "state",
        "title": ctx.words.tr(title(state)),
        "facts": facts(state),
        "prompt": prompt_id(state, box.display.choices, HOST),
        "screen": _screen(box, ctx),
        "lamps": sorted(box.display.lamps),
        "names": {seat: typed(ctx.button_name(seat)) for seat in state.usable_seats},
        "unseated": {
            people.tags[player]: typed(ctx.name(player))
            for player in (game.players if game else ())
            if not roster.can_buzz(state, player)
        },
        "wired": state.hardware.wired,
        "in_use": _in_use(state),
        "full": is_full(state),
        "in_teams": teams.changeable(state) is not None,
        "faults": [*dict.fromkeys(typed(fault.label) for fault in faults)],
        "no_sound": typed(NO_SOUND.label) if NO_SOUND in faults else "",
        "address": box.address if state.settings[PAGE] else "",
        "page_is_on": state.settings[PAGE],
        "wifi": state.hardware.network._asdict() if state.hardware.network else None,
        "sides": _sides(game, ctx) if game else [],
        "game": state.setup.game,
        "paused": bool(state.menu and state.in_play and state.unfinished),
        "request": asking and _request(state, asking),
        "phone_waits": bool(state.phones.request and not asking),
        "phones": sorted(state.phones.present),
        "dropped": _dropped(state),
        "hosts": [seat for seat in PLAYERS if state.phones.keys.get(seat, "") == host_key][:1],
        "paired": sorted(state.phones.keys),
        "margins": [[typed(ctx.name(m.player)), typed(m.told)] for m in margins],
        "phoneless": seating.awaited(state),
        "stranded": bool(seating.stranded(state)),
        "host_has_a_phone": ctx.host_has_a_phone,
        "joining": [{"seat": seat, "agreed": yes} for seat, yes in state.phones.joining.items()],
        "menu": state.menu and _menu(state, state.menu, ctx),
        "vote": _vote(state),
        "wins": wins,
        "evening": of_the_evening(state, ctx),
        "buzzers": state.settings[PHONE_BUZZERS],
        "problems": [typed(fault.explanation) for fault in faults if fault.in_full][:1],
        "off": bool(state.menu and state.menu.item == "power_off" and state.menu.step),
    }
    if state.match and game:
        shown |= {"match": _match(state, game, wins, ctx), **_shown_by(game, (), state)}
        if state.phase == OVER:
            shown["trail"] = trail(state.match)
    if state.stage == "format":
        shown["teams"] = [_tags(side.players, ctx) for side in state.setup.teams]
        shown["team_names"] = [side.name for side in state.setup.teams]
    return shown


def for_seats(box: Snapshot, seats: Collection[str]) -> Json:
    state, ctx, choices = box.state, box.context, box.display.choices
    mine, typed = [seat for seat in PLAYERS if seat in seats], ctx.words.typed
    shown: Json = {
        "seats": {seat: _name_form(state.people.at(seat), ctx) for seat in mine},
        "choices": [
            {"seat": seat, "verb": verb, "label": typed(label)}
            for seat in mine
            for verb, label in choices.get(seat, {}).items()
            if label
        ],
        "doubts": [
            {"seat": doubt.seat, "question": typed(identity.question(doubt, ctx))}
            for doubt in state.evening.doubts
            if doubt.seat in seats or HOST in seats
        ],
    }
    if seats:
        shown["prompt"] = " ".join(prompt_id(state, choices, seat) for seat in seats)
        shown["entered"] = not state.phones.eager.isdisjoint(mine)
    if state.game and (trusted := [seat for seat in mine if secrecy.may_be_shown(state, seat)]):
        shown |= _shown_by(state.game, trusted, state)
    if HOST in seats:
        shown["host"] = for_host(box, ctx)
    return shown


def _shown_by(game: Game, seats: Collection[str], state: BoxState) -> Json:
    players = [state.people.at(seat).id for seat in seats]
    return recast(game.shown_to(players, paused=not state.running), state.people.tags)


def _request(state: BoxState, request: Request) -> Json:
    is_the_hosts = request.key == state.phones.keys.get(HOST)
    is_secret = request.seat != HOST and secrecy.has_a_secret(state, request.seat)
    return {"seat": request.seat, "code": request.code, "in_public": is_the_hosts or is_secret}


def _menu(state: BoxState, menu: Menu, ctx: Context) -> Json:
    (level, at), typed = cursor.place(state, ctx), ctx.words.typed
    items = [
        {"key": i.key, "label": typed(i.label), "detail": typed(i.detail), "group": bool(i.inside)}
        for i in level.items
    ]
    is_open = menu.taken_at is not None
    return {"title": typed(cursor.title(state, level)), "items": items, "at": at, "open": is_open}


def _vote(state: BoxState) -> Json | None:
    if (vote := vote_view.under_way(state)) is None:
        return None
    return {"round": vote_view.ROUNDS[vote.step], "for": vote.buttons, "against": vote.against}


def _dropped(state: BoxState) -> list[str]:
    """Those that the table is missing. Where phones do not buzz, they may sleep in peace."""
    phones, game = state.phones, state.game
    needed = state.settings[PHONE_BUZZERS] or (game and state.chosen_format.needs_page)
    if not phones.dropped or not needed:
        return []
    playing = state.seats_of(game.present if game else state.setup.joined)
    wanted = {*(phones.seen or () if state.stage == "choose" else playing), HOST}
    return [seat for seat in SEATS if seat in phones.dropped and seat in wanted]


def _in_use(state: BoxState) -> list[str]:
    playing = state.seats_of(state.game.players if state.game else state.setup.joined)
    known = {*playing, *state.phones.keys, *state.seats_of(state.roster.players)}
    return [seat for seat in state.usable_seats if seat in known or state.people.at(seat).name]


def _tags(players: Iterable[str], ctx: Context) -> list[str]:
    return [ctx.people.tags[player] for player in players]


def _name_form(person: Person, ctx: Context) -> Json:
    form: Json = {"name": person.name, "say_as": person.say_as}
    if told := advice(person, ctx.people, ctx.words):
        form["advice"] = told.told(ctx.words)
    return form


def _screen(box: Snapshot, ctx: Context) -> Json:
    screen, network = box.display.screen, box.state.hardware.network
    shown = {part: value for part, value in vars(screen).items() if part != "words"}
    shown |= {"picture": _outline(screen.picture), "qr": bool(screen.qr)}
    shown["qr_joins_wifi"] = network is not None and screen.qr == network.code
    if isinstance(box.display.oled.rows, Scoreboard):  # a page always shows the scores
        shown |= {"rows": [], "title": "", "text": screen.title or ctx.words.tr("Scores")}
    return shown


@cache
def _outline(picture: str) -> str:
    """As an SVG path."""
    image = pictures().get(picture)
    dots = product(range(image.height), range(image.width)) if image else ()
    return "".join(f"M{x} {y}h1v1h-1z" for y, x in dots if image and image.getpixel((x, y)))


def _sides(game: Game, ctx: Context) -> list[Json]:
    return [
        {
            "buttons": _tags(side.players, ctx),
            "name": ctx.words.typed(ctx.names(game.called(side))),
            "team": side.name,
            "score": side.score,
            "points": in_points(side.score).told(ctx.words),
            "rank": 1 + sum(other > side.score for other in game.scores),
            "out": side.players[0] in game.out,
            "away": _tags((player for player in side.players if player in game.away), ctx),
            "hand": game.owner in side.players,
        }
        for side in game.sides
    ]


def _match(state: BoxState, game: Game, wins: list[list[str]], ctx: Context) -> Json:
    has_a_tally = game.over and not state.programme and roster.games_won(state.roster) > 1
    return {
        "format": game.format,
        "phase": game.phase,  # also while it is paused
        "practice": game.practice,
        "sudden_death": game.sudden_death,
        "clock_stopped": game.clock_stopped,
        "corrected": game.corrected,
        "champions": _tags(game.champions, ctx),
        "rivals": [(ctx.people.tags[m.player], m.told.told(ctx.words)) for m in game.margins],
        "wins": wins if has_a_tally else [],
    }
