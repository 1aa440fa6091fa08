"""At a party, a name is all that it takes to have a seat and be in the game."""

from collections.abc import Collection
from dataclasses import replace

from pibuzz.core.kit import tones
from pibuzz.core.kit.context import StepContext
from pibuzz.core.names.people import Person
from pibuzz.core.names.spelling import same_name
from pibuzz.flow.people import handover, identity, latecomers
from pibuzz.flow.people.changes import seats_in_play
from pibuzz.flow.people.secrecy import has_a_secret
from pibuzz.flow.setup import options
from pibuzz.flow.state import BoxState


def seat_for(state: BoxState, key: str, name: str, promised: Collection[str]) -> str | None:
    """Their own from an earlier evening, or else the one that has been used least."""

    def use(person: Person) -> tuple[bool, ...]:
        is_paired = person.seat in state.phones.keys
        return not _is_theirs(person, key, name), is_paired, person.played, bool(person.name)

    playing = seats_in_play(state) if state.match else state.seats_of(state.setup.joined)
    taken = {*(state.phones.seen or ()), *promised}
    free = (
        person
        for person in state.people.seated
        if person.seat not in taken and not has_a_secret(state, person.seat)
        if person.seat not in playing or _is_theirs(person, key, name)
    )
    return getattr(min(free, key=use, default=None), "seat", None)


def seated(state: BoxState, seat: str, key: str, name: str, ctx: StepContext) -> BoxState:
    holder, is_playing = state.people.at(seat), state.match and seat in seats_in_play(state)
    if _is_theirs(holder, key, name):  # they have said who they are, so nothing is in doubt
        state = handover.with_people(state, state.people.updated(replace(holder, phone=key)), ctx)
    elif name and holder.played and not is_playing:
        state = identity.replaced(state, seat, ctx)
    ctx.sound(tones.PAIRED)
    state = identity.paired(state, seat, key, ctx)
    if name:
        state = identity.renamed(state, seat, name, state.people.at(seat).say_as, ctx)
    return eager(state.noting(ctx.button_name(seat)), seat, ctx)


def eager(state: BoxState, seat: str, ctx: StepContext) -> BoxState:
    """From now on they are in each game that is set up, and they ask to join one under way."""
    if seat in state.phones.eager:
        return state
    state = state.having(replace(state.phones, eager=state.phones.eager | {seat}))
    player, joined = state.people.at(seat).id, state.setup.joined
    if state.game and player not in state.game.players:
        return latecomers.asking(state, seat, ctx)
    if state.stage in ("join", "plan", "format") and player not in joined:
        state = options.with_joined(state, (*joined, player))
        return state.having(replace(state.setup, stage="join"))
    return state


def _is_theirs(person: Person, key: str, name: str) -> bool:
    return same_name(person.name, name) if name else person.phone == key
