"""Runs a game on its own clock: starting, changing, pausing, resuming and shelving it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pibuzz.core.chance import next_seed
from pibuzz.core.kit.context import StepContext
from pibuzz.core.kit.game import Game
from pibuzz.core.settings import Setting, Settings
from pibuzz.core.text import Text
from pibuzz.flow.match import teaching
from pibuzz.flow.match.ending import announce_ending
from pibuzz.flow.match.state import Match, UndoEntry, shelf
from pibuzz.flow.people.roster import with_match, with_places_returned
from pibuzz.flow.state import BoxState, Setup
from pibuzz.games import GAMES

Effect = Callable[[StepContext], Game | None]


def start(state: BoxState, ctx: StepContext) -> BoxState:
    state, setup = shelved(state, ctx.now), state.setup
    number = state.play.started + 1
    seed = next_seed(state.seed, "match", number)
    game = GAMES[setup.game](format=setup.format, sides=setup.teams, seed=seed)
    match = with_its_own_rules(
        Match(f"{state.run}-{number}", game), state.settings.under(setup.rules)
    )
    state = teaching.at_the_start(state.having(replace(state.play, match=match, started=number)))
    state = unpaused(state, ctx)
    return apply(teaching.with_only_what_is_new(state, game, state.in_game(ctx)), game.begin, ctx)


def with_its_own_rules(match: Match, settings: Settings) -> Match:
    """Any that it lacks are taken from the settings, once and for all."""
    rules = {rule.key: settings[rule] for rule in match.game.rulebook.house_rules}
    own = Settings(rules).under(match.rules.given)
    return match if own == match.rules else replace(match, rules=own)


def with_rule(state: BoxState, rule: Setting[Any], ctx: StepContext) -> BoxState:
    """After a house rule has been set. It reaches no match but the one in play, if even that."""
    match, value = state.in_play, state.settings[rule]
    if not match or match.game.over or match.rules.given.get(rule.key, value) == value:
        return state
    ruled = replace(match, rules=match.rules.changed(rule, value))
    parked = state.play.parked and replace(state.play.parked, rules=ruled.rules)
    changed = state.having(replace(state.play, match=ruled, parked=parked))
    if rule.in_play:
        return changed
    if not match.is_played and not parked:
        heard = ctx if state.running else ctx.rehearsal()
        if (replanned := apply(changed, partial(match.game.replanned, rule), heard)) is not changed:
            return replanned
    return state.noting(Text("That applies from the next game."))


def apply(state: BoxState, effect: Effect, ctx: StepContext) -> BoxState:
    """Runs one of the game's effects, and keeps what undo needs if it was a ruling."""
    if (match := state.match) is None:
        return state
    in_game = state.in_game(ctx)
    in_game.lessons = teaching.lessons_for(state)
    before, game = match.game, effect(in_game)
    if game is None or game is before:
        return state
    match = replace(match, game=game, clock=in_game.now)
    if in_game.ruling:
        entry = UndoEntry(in_game.ruling.name, before, in_game.now, in_game.ruled_about)
        match = replace(match, undo=(*match.undo, entry), redo=())
    if new := game.material_used[len(before.material_used) :]:
        played = (*(each for each in state.play.played if each not in new), *new)
        state = state.having(replace(state.play, played=played))
    state = teaching.after_effect(state, before, game, in_game.lessons, in_game.resuming)
    if (real := state.play.parked) and game.over:
        real = replace(real, game=real.game.with_players_of(game), left=match.left)
        return resume(state.having(replace(state.play, match=real, parked=None)), ctx)
    state = with_match(state, match)
    if game.over and (in_game.resuming or not before.over):
        announce_ending(state.game or game, state, in_game)
    return state


def play(state: BoxState, effect: Effect, ctx: StepContext) -> BoxState:
    """As `apply`, for what people do. Once they play on, a redo would wipe that out, so it goes."""
    after = apply(state, effect, ctx)
    if after.match and after.match.redo and after.phase != state.phase:
        return after.having(replace(after.play, match=replace(after.match, redo=())))
    return after


def caught_up(state: BoxState, ctx: StepContext) -> BoxState:
    """After a change from outside the game. A paused game catches up when it is resumed."""
    game = state.running
    return apply(state, game.catch_up, ctx) if game and not game.over else state


def stamped(state: BoxState, now: int) -> BoxState:
    """With the match's clock brought up to date, as it must be before pausing or saving."""
    if state.match is None:
        return state
    return state.having(replace(state.play, match=replace(state.match, clock=state.game_time(now))))


def unpaused(state: BoxState, ctx: StepContext) -> BoxState:
    """With game time running again from the match's clock. Nothing is said."""
    ctx.hush()
    play = replace(state.play, epoch=ctx.now - (state.match.clock if state.match else 0))
    return replace(state, setup=replace(state.setup, stage="play"), play=play, menu=None)


def resume(state: BoxState, ctx: StepContext) -> BoxState:
    if state.play.practising and not state.play.parked:
        ctx.say("That was only practice. Now it counts!")
        state = state.having(replace(state.play, practising=False))
    if (match := state.unfinished) and (gone := set(match.game.present) - set(state.people.seats)):
        state = with_match(state, replace(match, game=match.game.without(*sorted(gone))))
    return apply(unpaused(state, ctx), state.game.resume, ctx) if state.game else state


def shelved(state: BoxState, now: int) -> BoxState:
    """With no match. An unfinished one goes on the shelf."""
    state = with_places_returned(state)
    play = stamped(state, now).play
    kept = shelf(*(match for match in play.kept if not match.game.over))
    last = play.parked or play.match
    finished = play.finished if not (last and last.is_played) else last if last.game.over else None
    play = replace(play, match=None, parked=None, practising=False, finished=finished)
    return state.having(replace(play, shelved=kept))


def offered(state: BoxState, match: Match) -> BoxState:
    """With this unfinished match waiting to be resumed."""
    game, others = match.game, tuple(each for each in state.play.shelved if each.id != match.id)
    return replace(
        state,
        menu=None,
        play=replace(state.play, match=match, shelved=others),
        setup=Setup(game.rulebook.name, "resume", format=game.format),
    )
