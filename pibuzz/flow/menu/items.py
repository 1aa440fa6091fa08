"""All the items that make sense just now. `tree` puts them in order."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.library import KIDS
from pibuzz.core.settings import DECK, TEACH, VOLUME
from pibuzz.core.text import Text, phrase
from pibuzz.flow.match import practice, teaching
from pibuzz.flow.menu import dials, match_items, players_view, views
from pibuzz.flow.menu.box_items import for_the_box
from pibuzz.flow.menu.item import Item, confirmed, dial
from pibuzz.flow.menu.programme_items import for_the_programme
from pibuzz.flow.menu.seats_view import CHANGE_TEAM, EXCHANGE, SWAP
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import Effect
from pibuzz.flow.people import roster, teams
from pibuzz.flow.setup import options, stages
from pibuzz.flow.state import BoxState


def todays(state: BoxState, ctx: Context) -> Iterator[Item]:
    between_games = state.stage != "resume" and not (state.in_play and state.unfinished)
    yield from match_items.for_the_match(state, ctx)
    yield from for_the_box(state, between_games, ctx)
    yield from for_the_programme(state)
    yield from _for_the_table(state)
    yield from _for_the_wins(state, between_games)
    yield from _for_learners(state)
    if between_games:
        yield from _for_the_next_game(state, ctx)


def _for_the_next_game(state: BoxState, ctx: Context) -> Iterator[Item]:
    def for_children(step: StepContext) -> BoxState:
        step.speak(Text("off") if is_on else Text("on"))
        return dials.with_setting(state, DECK, "" if is_on else KIDS, step)

    rules, is_on = state.rulebook.house_rules, state.settings[DECK] == KIDS
    yield from (dial(state, rule, ctx) for rule in (*rules, TEACH) if rule.label)
    if DECK in rules:
        label, detail = Text("Children's themes"), Text("on") if is_on else Text("off")
        yield Item("kids", label, for_children, detail=detail, yes=phrase("Change"))
    for place, match in enumerate(state.play.shelved, 1):
        yield match_items.shelved(state, place, match)
    if state.stage in ("join", "plan", "format") and not state.programme:
        yield Item("choose", Text("Choose another game"), partial(stages.to_choice, state))


def _for_the_table(state: BoxState) -> Iterator[Item]:
    def proposing(arrange: Callable[[BoxState], BoxState]) -> Effect:
        return lambda ctx: stages.enter(arrange(state), "format", ctx)

    if players_view.is_open(state):
        ask = partial(players_view.ask_who, state)
        yield Item(players_view.ITEM, Text("Join, sit out or leave"), ask, players_view.view)
    in_teams = teams.changeable(state) and not (state.game and state.game.over)
    proposed = in_teams and state.stage == "format"
    for each in (SWAP, *([CHANGE_TEAM] if in_teams else []), *([EXCHANGE] if proposed else [])):
        yield Item(each.key, each.label, partial(each.ask, state), each.view)
    if state.stage == "format" and not state.programme:
        again = partial(stages.enter, options.with_joined(state, ()), "join")
        yield Item("join_again", Text("Join again"), again)
    if proposed:
        shuffle, recount = proposing(teams.shuffled), proposing(teams.recounted)
        yield Item("shuffle", Text("Shuffle the teams"), shuffle, by_phone=shuffle)
        if not state.chosen_format.side_size:
            item = Item("teams", Text("Teams"), recount, yes=phrase("Change"), by_phone=recount)
            yield replace(item, detail=str(len(state.setup.teams)))


def _for_the_wins(state: BoxState, between_games: bool) -> Iterator[Item]:
    def clear(step: StepContext) -> BoxState:
        step.say("Everyone is back to no wins.")
        return roster.without_wins(state).having(Menu(VOLUME.key))

    if state.programme or not state.roster.wins:
        return
    yield Item("wins", Text("Wins tonight"), partial(views.open_wins, state), views.wins)
    if between_games:
        label, question = Text("Clear the wins"), phrase("Clear the wins?")
        yield confirmed(state, "clear_wins", label, question, clear)


def _for_learners(state: BoxState) -> Iterator[Item]:
    def learn_again(step: StepContext) -> BoxState:
        step.say("I will explain the rules as we play.")
        return teaching.for_new_guests(state)

    def teach_again(step: StepContext) -> BoxState:
        return stages.go_on(learn_again(step), step)

    teach, title = partial(views.open_help, state, 0), Text(state.rulebook.title)
    yield Item("help", Text("How to play"), teach, views.how_to_play, title)
    if practice.possible(state):
        begin = partial(practice.begin, state)
        yield Item("practice", Text("Practice turn"), begin, by_phone=begin)
    label, detail = Text("New guests"), Text("teach the rules again")
    by_phone = learn_again if state.menu else teach_again  # a pause is not its to end
    yield Item("new_guests", label, teach_again, detail=detail, by_phone=by_phone)
