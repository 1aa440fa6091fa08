"""Which phone holds which seat, and which of them are there."""

from collections.abc import Iterable
from dataclasses import replace

from pibuzz.flow.people import secrecy
from pibuzz.flow.people.state import Request
from pibuzz.flow.state import BoxState


def given(state: BoxState, seat: str, key: str) -> BoxState:
    return seen(state.having(replace(state.phones, keys={**state.phones.keys, seat: key})), seat)


def shared(state: BoxState, seat: str, holder: str) -> BoxState:
    """`seat` also goes to the phone that has the seat `holder`."""
    key = state.phones.keys.get(holder)  # a recording knows who had a phone, but has no keys
    return given(state, seat, key) if key else seen(state, seat)


def seen(state: BoxState, seat: str) -> BoxState:
    phones = state.phones
    known = None if phones.seen is None else phones.seen | {seat}
    return state.having(replace(phones, seen=known, dropped=phones.dropped - {seat}))


def dropped(state: BoxState, seat: str) -> BoxState:
    return state.having(replace(state.phones, dropped=state.phones.dropped | {seat}))


def freed(state: BoxState, *seats: str) -> BoxState:
    phones, gone = state.phones, set(seats)
    return state.having(
        replace(
            phones,
            keys={seat: key for seat, key in phones.keys.items() if seat not in gone},
            seen=phones.seen and phones.seen - gone,
            dropped=phones.dropped - gone,
            eager=phones.eager - gone,
        )
    )


def with_request(state: BoxState, request: Request | None) -> BoxState:
    return state.having(replace(state.phones, request=request))


def without_a_phone(state: BoxState, seats: Iterable[str]) -> list[str]:
    phones = state.phones
    return [] if phones.seen is None else [seat for seat in seats if seat not in phones.present]


def stranded(state: BoxState) -> str | None:
    """The seat whose turn is under way, on a phone that has gone with its secret."""
    player = state.running.at_their_phone if state.running else None
    if (seat := state.people.seats.get(player or "")) is None:
        return None
    return seat if without_a_phone(state, [seat]) or not secrecy.may_be_shown(state, seat) else None


def awaited(state: BoxState) -> str | None:
    """The seat whose turn cannot start, or go on, until it has a phone."""
    if seat := stranded(state):
        return seat
    player = state.running.about_to_start if state.running else None
    if (seat := state.people.seats.get(player or "")) is None:
        return None
    if state.chosen_format.needs_page:
        return seat if without_a_phone(state, [seat]) else None
    return seat if seat in state.cut_off else None


def loans(state: BoxState) -> dict[str, str]:
    """The key of the person's own phone, for each seat that is played on someone else's."""
    keys = state.phones.keys
    held = list(keys.values())
    return {
        each.seat: each.phone
        for each in state.people.seated
        if each.phone and not each.let_go and each.seat in keys
        if keys[each.seat] != each.phone and held.count(keys[each.seat]) > 1
    }
