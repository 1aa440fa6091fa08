"""Keeps the evening's players, teams and wins in step with the match."""

from collections import Counter
from dataclasses import replace

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.scoreboard import LEADING_LINES, say_ranking
from pibuzz.core.kit.screen import Row
from pibuzz.core.text import Counted, Text, Wording
from pibuzz.flow.match.state import Match
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.state import Roster, Win
from pibuzz.flow.programme import results
from pibuzz.flow.state import BoxState

MOST_WINS = 1_000
_MOST_WITH_FEATS = 50


def with_roster(state: BoxState, roster: Roster) -> BoxState:
    return state if roster == state.roster else state.having(replace(state.evening, roster=roster))


def without_wins(state: BoxState) -> BoxState:
    return with_roster(state, replace(state.roster, wins=(), feats={}))


def with_match(state: BoxState, match: Match) -> BoxState:
    """Every change to a match goes through here, so that an undone ending takes its win along."""
    state = state.having(replace(state.play, match=match))
    if match.game.over:
        match = (state := with_places_returned(state)).match or match
    game, roster, people = match.game, state.roster, state.people
    players = roster.players if game.over else _whole_teams_first(match)
    wins = [win for win in roster.wins if win.match != match.id]
    wins += [Win(match.id, player) for player in game.champions]
    teams = roster.teams
    if game.rulebook.format(game.format).in_teams:
        teams = tuple(replace(side, score=0) for side in game.sides)
    first_timers = [people.by_id[p] for p in game.players if not people.by_id[p].played]
    if first_timers and match.is_played and not game.practice:
        people = people.updated(*(replace(person, played=True) for person in first_timers))
        state = state.having(replace(state.evening, people=people))
    feats = [each for each in roster.feats.items() if each[0] != match.id]
    if game.over and not game.practice and (best := results.best_feats(match)):
        feats = [*feats, (match.id, best)][-_MOST_WITH_FEATS:]
    programme = roster.programme and results.following(roster.programme, match)
    kept = Roster(players, tuple(wins[-MOST_WINS:]), teams, dict(feats), programme)
    return with_roster(state, kept)


def with_places_returned(state: BoxState) -> BoxState:
    """When a game ends or is put aside, a place that was only lent goes back, with its points."""
    if not (lenders := {d.holder: d.lender for d in state.evening.doubts if d.lender}):
        return state
    match, parked = recast((state.match, state.play.parked), lenders)
    doubts = tuple(replace(doubt, lender="") for doubt in state.evening.doubts)
    play = replace(state.play, match=match, parked=parked)
    return state.having(play, replace(state.evening, doubts=doubts))


def _whole_teams_first(match: Match) -> tuple[str, ...]:
    """A rematch makes its teams from this order, and must not split one that is still whole."""
    size = match.game.rulebook.format(match.game.format).side_size
    teams = [[p for p in side.players if p not in match.left] for side in match.game.sides]
    return tuple(p for team in sorted(teams, key=lambda team: len(team) != size) for p in team)


def can_buzz(state: BoxState, player: str) -> bool:
    return state.people.seats.get(player) in state.usable_seats


def same_players(state: BoxState) -> tuple[str, ...]:
    return tuple(player for player in state.roster.players if can_buzz(state, player))


def games_won(roster: Roster) -> int:
    return len({win.match for win in roster.wins})


def win_rows(roster: Roster, ctx: Context) -> tuple[Row, ...]:
    return tuple(Row(ctx.name(player), str(count)) for player, count in _tally(roster))


def say_wins(roster: Roster, ctx: StepContext, most: int = LEADING_LINES) -> None:
    def line(names: Wording, count: int, each: bool) -> Text:
        if each:
            return Counted("{names}, one win each", "{names}, {n} wins each", count, names=names)
        return Counted("{names}, one win", "{names}, {n} wins", count, names=names)

    ctx.say("Wins tonight:")
    ranked = [(ctx.own_names(players), count) for players, count in winning_sides(roster)]
    say_ranking(ranked, most, line, ctx)


def winning_sides(roster: Roster) -> list[tuple[list[str], int]]:
    """Best first. Only partners who won the very same games count as one."""
    team_of = {player: side.players for side in roster.teams for player in side.players}
    sides: dict[object, tuple[list[str], int]] = {}
    for player, count in _tally(roster):
        won = frozenset(win.match for win in roster.wins if win.player == player)
        sides.setdefault((team_of.get(player, player), won), ([], count))[0].append(player)
    return list(sides.values())


def _tally(roster: Roster) -> list[tuple[str, int]]:
    return Counter(win.player for win in roster.wins).most_common()
