"""What phones ask of the box. Who may send what is checked before a command gets here.

A command either has its whole effect or raises `Refused`, which its sender is told. An order, such
as a new name, holds whenever it comes. An answer is refused once its prompt has passed.
"""

from dataclasses import replace

from pibuzz.core import validators
from pibuzz.core.buttons import HOST, NO, PLAYERS, YES
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.prompt import Move
from pibuzz.core.settings import DECK, LANGUAGE, NAMES, QUESTION_SET, SAY_AS
from pibuzz.core.text import Refused, phrase
from pibuzz.flow import hosting, prompts, repeats, routing
from pibuzz.flow.events import Command
from pibuzz.flow.match import matches, undo
from pibuzz.flow.match.state import Match
from pibuzz.flow.menu import cursor, dials, players_view, vote_view
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.people import arrivals, identity, latecomers, pairing, seating, secrecy, teams
from pibuzz.flow.people.state import Request
from pibuzz.flow.programme import running
from pibuzz.flow.programme.state import LONGEST, SHORTEST
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxPrompt, BoxState

SEATS = (*PLAYERS, HOST)
# No phone may send these itself.
BY_THE_SERVER = ("ask", "withdraw", "grant", "take", "enter", "here", "gone")
_POINTS = validators.whole(-1000, 1000)
_MINUTES = validators.whole(SHORTEST, LONGEST)
_NOT_NOW = phrase("That move cannot be made now.")
_TOO_LATE = phrase("Not done: the box had already moved on.")
_TOO_SOON = phrase("Not done: that came too soon after the last one.")


def obey(state: BoxState, asked: BoxPrompt, command: Command, ctx: StepContext) -> BoxState:
    after = _order(state, command, ctx) or _answer(state, asked, command, ctx)
    if vote_view.under_way(state) and vote_view.under_way(after):
        is_the_same = vote_view.disputed(after) == vote_view.disputed(state)
        after = after if is_the_same else after.having(Menu(vote_view.ITEM))
    # Two dozen votes can come at once, and none of them takes an item from the menu.
    is_a_vote = vote_view.under_way(after) and Move(command.seat, command.verb) in asked.answers
    return after if is_a_vote else cursor.settled(after, ctx)


def _answer(state: BoxState, asked: BoxPrompt, command: Command, ctx: StepContext) -> BoxState:
    seat, shown = command.seat, command.prompt
    if shown and prompts.prompt_id(state, prompts.choices(asked), seat) not in shown.split():
        raise Refused(_TOO_LATE)
    # The host's commands have no label. Each changes what it would do next, but for one more point.
    changes = seat == HOST and command.verb not in (YES, NO, "correct")
    label = str(state.asking.prompts) if changes else ""
    if repeats.is_repeat(state, command.line, label, ctx.now):
        raise Refused(_TOO_SOON)
    if seat == HOST:
        after = routing.answered(_referee(state, asked, command, ctx))
    elif answer := asked.answers.get(Move(seat, command.verb)):
        ctx.details = command.details
        after = routing.answered(answer.effect(ctx), seat)
    else:
        raise Refused(_NOT_NOW)
    return repeats.noted(state, after, command.line, label, ctx.now)


def _order(state: BoxState, command: Command, ctx: StepContext) -> BoxState | None:
    seat, by_host = command.seat, command.seat == HOST
    match command.verb, command.details:
        case "ask", (code, str(key)):
            request = Request(seat, validators.whole(0, 99)(code), key)
            return seating.with_request(state, request)
        case "withdraw", ():
            return seating.with_request(state, None)
        case "grant", (code, bool(in_public)):
            return _grant(state, code, in_public, ctx)
        case "take" | "enter", (str(), *_) if seat in (state.phones.seen or ()):
            raise Refused(_TOO_LATE)
        case "enter", (str(key), name) if not by_host:
            return arrivals.seated(state, seat, key, validators.name(name), ctx)
        case "enter", () if not by_host:
            return arrivals.eager(state, seat, ctx)
        case "take", (str(key),):
            ctx.sound(tones.PAIRED)
            return identity.paired(state, seat, key, ctx)
        case "here", ():
            return seating.seen(state, seat)
        case "here", (str(key),) if not by_host:
            return _end_the_loan(state, seat, key)
        case "gone", ():
            return seating.dropped(state, seat)
        case "hand", (str(other),) if by_host and other in PLAYERS:
            return pairing.as_the_host(state, other, ctx)
        case "release", ():
            return identity.released(state, seat, ctx)
        case "free", (str(other),) if by_host and other in PLAYERS:
            return identity.released(state, other, ctx)
        case "rename", (str(other), name) if by_host and other in PLAYERS:
            return _rename(state, other, name, state.people.at(other).say_as, ctx)
        case "name", (name, say_as) if not by_host:
            return _rename(state, seat, name, say_as, ctx)
        case "same" | "other", (str(other),) if by_host and other in PLAYERS:
            return identity.answered(state, other, command.verb == "same", ctx)
        case "same" | "other", () if not by_host:
            return identity.answered(state, seat, command.verb == "same", ctx, by_a_guest=True)
        case "team", (str(other), name) if by_host and other in PLAYERS:
            return teams.named(state, other, validators.name(name), ctx)
        case "team", (name,) if not by_host:
            return teams.named(state, seat, validators.name(name), ctx)
        case "set", (str(key), value) if by_host and key in hosting.SETTINGS:
            return _set(state, key, value, ctx)
        case "admit" | "decline", (str(other),) if by_host and other in state.phones.joining:
            return latecomers.decided(state, other, command.verb == "admit")
        case "pause", () if by_host and not state.menu:
            return cursor.pause(state, ctx)
        case "resume", () if by_host and state.menu:
            return stages.go_on(state, ctx)
    return None


def _grant(state: BoxState, code: object, in_public: bool, ctx: StepContext) -> BoxState:
    request = state.phones.shown_request
    if request is None or request.code != code:
        raise Refused(_TOO_LATE)
    if not in_public and request.seat != HOST and secrecy.has_a_secret(state, request.seat):
        raise Refused(_NOT_NOW)
    return pairing.granted(state, request, ctx)


def _end_the_loan(state: BoxState, seat: str, key: str) -> BoxState:
    if secrecy.has_a_secret(state, seat):  # the turn ends on the phone that is in their hand
        raise Refused(_NOT_NOW)
    return seating.given(state, seat, key)


def _referee(state: BoxState, asked: BoxPrompt, command: Command, ctx: StepContext) -> BoxState:
    match, seats = state.match, state.usable_seats
    match command.verb, command.details:
        case "undo", () if last := undo.undoable(state):
            return _undo_or_redo(state, last, "undo", ctx)
        case "redo", () if match and state.in_play and match.redo:
            return _undo_or_redo(state, match, "redo", ctx)
        case button, (phase,) if button in (YES, NO) and asked.host_may_answer:
            if phase != state.phase:  # all that a script, which names no prompt, has to go by
                raise Refused(_TOO_LATE)
            if repeats.is_repeat(state, button, asked.label(button), ctx.now):
                raise Refused(_TOO_SOON)
            if asked.label(button):
                return routing.press(state, asked, button, ctx)
        case "correct", (str(tag), points) if match and not state.play.parked:
            if player := next((p for p in match.game.players if state.people.tags[p] == tag), None):
                return undo.correct(state, match, player, _POINTS(points), ctx)
        case "start", (game, format, *players):
            return hosting.start(state, game, format, players, ctx)
        case "evening", (minutes, *players):
            people = dict.fromkeys(hosting.player_at(state, seat) for seat in players)
            return running.plan_for(state, _MINUTES(minutes), [*people], ctx)
        case "plan", (place, game):
            return running.swap(state, validators.whole(1, 1000)(place) - 1, game, ctx)
        case "roster", (str(seat), place) if players_view.is_open(state) and seat in seats:
            at = validators.whole(1, len(PLAYERS))(place) - 1
            return players_view.change_by_phone(state, seat, at, ctx)
        case "swap", (str(one), str(other)) if one != other and {one, other} <= set(seats):
            return identity.swapped(state, one, other, ctx)
        case "move", (str(seat), str(partner)) if {seat, partner} <= set(seats):
            return teams.moved(state, seat, partner, ctx)
        case "press", (str(seat),) if seat in hosting.may_press_for(state, asked.lamps):
            return routing.press(state, asked, seat, ctx)
        case "act", (str(key),) if offered := hosting.actions(state, ctx).get(key):
            by_phone = offered.item.by_phone
            return by_phone(ctx) if by_phone else cursor.take(state, key, ctx)
    raise Refused(_NOT_NOW)


def _undo_or_redo(state: BoxState, match: Match, verb: str, ctx: StepContext) -> BoxState:
    # On a fast network, the second tap of a double tap already names the new prompt. Two commands
    # at the very same instant can only be two lines of a script.
    last = state.asking.undone_at
    if last is not None and 0 < ctx.now - last < ctx.settings[repeats.DOUBLE_PRESS]:
        raise Refused(_TOO_SOON)
    if state.menu:  # the game will not be heard going on, so say what has changed
        ctx.hush()
        if verb == "undo":
            ctx.say("Undone: {what}.", what=undo.describe(match.undo[-1], ctx))
        else:
            ctx.say("Redone: {what}.", what=undo.describe(match.redo[-1].undone, ctx))
    after = (undo.undo if verb == "undo" else undo.redo)(state, match, ctx)
    return after.having(replace(after.asking, undone_at=ctx.now))


def _rename(state: BoxState, seat: str, name: object, say_as: object, ctx: StepContext) -> BoxState:
    state = identity.renamed(state, seat, NAMES[seat].read(name), SAY_AS[seat].read(say_as), ctx)
    return state.noting(ctx.button_name(seat))


def _set(state: BoxState, key: str, given: object, ctx: StepContext) -> BoxState:
    setting = hosting.SETTINGS[key]
    value = setting.read(given)
    if setting in (LANGUAGE, DECK, QUESTION_SET) and value not in setting.options(ctx.library):
        raise Refused("There is no {value} on this box.", value=validators.quoted(value))
    changed = dials.with_setting(state, setting, value, ctx)
    return matches.caught_up(matches.with_rule(changed, setting, ctx), ctx)
