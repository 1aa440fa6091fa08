"""Sets up the programme's next game: its format, its length and its teams."""

from collections.abc import Sequence
from dataclasses import replace

from pibuzz.core.chance import chance
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.formats import Format
from pibuzz.core.settings import PAGE, PHONE_BUZZERS
from pibuzz.core.units import SECOND
from pibuzz.flow.people import teams
from pibuzz.flow.people.roster import same_players, with_roster
from pibuzz.flow.programme import planning, speech
from pibuzz.flow.programme.mixing import mixed
from pibuzz.flow.programme.planning import Table
from pibuzz.flow.programme.state import Programme
from pibuzz.flow.state import BoxState, Setup

FEWEST = 2
_MINUTE = 60 * SECOND
_FEWEST_FOR_TEAMS = 6  # with two sides, a game is all or nothing


def with_programme(state: BoxState, programme: Programme | None) -> BoxState:
    return with_roster(state, replace(state.roster, programme=programme))


def with_the_time_counted(state: BoxState, now: int) -> BoxState:
    """In whole minutes, so that few steps have anything more to save."""
    programme, counted_at = state.programme, state.play.counted_at
    if counted_at is None:
        return state.having(replace(state.play, counted_at=now))
    if not (programme and (minutes := (now - counted_at) // _MINUTE)):
        return state
    state = state.having(replace(state.play, counted_at=counted_at + minutes * _MINUTE))
    return with_programme(state, replace(programme, spent=programme.spent + minutes))


def table(state: BoxState, players: Sequence[str]) -> Table:
    """Someone with no button has a phone, even while it sleeps, or just after a power cut."""

    def has_a_phone(seat: str) -> bool:
        has_no_other_way = state.settings[PHONE_BUZZERS] and not state.hardware.has_a_button(seat)
        return has_no_other_way or seat in state.phones.present

    on_phones = state.settings[PAGE] and all(map(has_a_phone, state.seats_of(players)))
    return Table(len(players), on_phones)


def drafted(state: BoxState, draft: Programme) -> BoxState:
    """A run that people have changed by hand is only revised."""
    here = table(state, state.setup.joined)
    if any(slot.by_hand for slot in draft.run):
        draft = planning.revised(draft, here, state.seed)
    else:
        draft = planning.planned(draft.minutes, here, state.seed)
    return state.having(replace(state.setup, draft=draft))


def is_stale(state: BoxState) -> bool:
    """Whether the next game has yet to be set up for those who are here."""
    if state.stage == "format":
        return set(same_players(state)) != set(state.setup.joined)
    return state.stage == "choose" or len(state.setup.joined) >= FEWEST


def for_those_here(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    waiting = (state.people.at(seat).id for seat in state.phones.joining)
    here = state.setup.joined if state.stage == "join" else (*same_players(state), *waiting)
    players = tuple(dict.fromkeys(here))
    if len(players) < FEWEST:
        return state.having(Setup(state.setup.game, "join", joined=players))
    revised = planning.revised(programme, table(state, players), state.seed)
    if revised.suited != programme.suited:
        ctx.say("Other games are now possible, so here is a new programme.")
        speech.list_the_games(revised, ctx)
    elif state.stage == "choose":  # once a game has been called the last, it stays so
        revised = planning.retimed(revised, table(state, players), state.seed)
        speech.tell_of_a_new_run(programme, revised, ctx)
    speech.welcome_latecomers(programme, players, ctx)
    return next_game(state, revised, players)


def next_game(state: BoxState, programme: Programme, players: Sequence[str]) -> BoxState:
    """Teams take turns with solo games, and the last is solo if it can be, to part the leaders."""
    was_in_teams = any(len(s.players) > 1 for r in programme.results[-1:] for s in r.sides)
    may_team_up = len(players) >= _FEWEST_FOR_TEAMS and not programme.is_at_its_last_game
    in_teams = may_team_up and bool(programme.results) and not was_in_teams
    game = programme.ahead[0].game
    state = with_roster(state, replace(state.roster, players=tuple(players), programme=programme))
    state = state.having(Setup(game, "format", joined=tuple(players)))
    return in_format(state, programme, planning.format_for(game, table(state, players), in_teams))


def in_format(state: BoxState, programme: Programme, format: Format) -> BoxState:
    players, groups = state.setup.joined, None
    if format.in_teams:
        dice = chance(programme.played, *sorted(players))  # the same after a power cut
        groups = mixed(sorted(players), format.sides_for(len(players)), programme, dice)
    minutes, rules = planning.length_for(programme, format, table(state, players))
    given = {rule.key: value for rule, value in rules.items()}
    state = state.having(replace(state.setup, rules=given, minutes=round(minutes)))
    return teams.proposed(state, format, groups or ())
