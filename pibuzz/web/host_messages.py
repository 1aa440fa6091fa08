"""What only the host's phone is told."""

from typing import Any

from pibuzz.core.kit.context import Context
from pibuzz.core.settings import DECK, QUESTION_SET, Setting
from pibuzz.flow import hosting
from pibuzz.flow.match import undo
from pibuzz.flow.menu import players_view
from pibuzz.flow.menu.dials import describe
from pibuzz.flow.menu.item import Item
from pibuzz.flow.people.changes import changes
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.state import BoxState
from pibuzz.games import GAMES
from pibuzz.web.evening_messages import durations
from pibuzz.web.link import Snapshot

_WITH_A_LIST = (DECK, QUESTION_SET)


def for_host(box: Snapshot, ctx: Context) -> dict[str, object]:
    state = box.state
    match, typed = state.in_play, ctx.words.typed
    groups: list[tuple[str, tuple[Setting[Any], ...]]] = [("pibuzz", hosting.OF_THE_BOX)]
    groups += [(ctx.words.tr(g.rulebook.title), g.rulebook.house_rules) for g in GAMES.values()]
    return {
        "may_answer": box.display.host_may_answer,
        "undo": typed(undo.describe_last(state, ctx)),
        "redo": typed(undo.describe(match.redo[-1].undone, ctx)) if match and match.redo else "",
        "answer": match.game.shown_to_the_judge(state.in_game(ctx)) if match else "",
        "may_correct": not state.play.parked,
        "step": state.rulebook.correction,
        "actions": [_action(*each, ctx) for each in hosting.actions(state, ctx).values()],
        "press_for": hosting.may_press_for(state, box.display.lamps),
        "typed": {button: state.people.at(button).name for button in state.usable_seats},
        "same_players": state.seats_of(same_players(state)),
        "durations": durations(ctx),
        "last_teams": [state.seats_of(side.players) for side in state.roster.teams],
        "last_team_names": [side.name for side in state.roster.teams],
        "roster": {
            seat: [(typed(text), make is not None) for text, make in changes(state, seat, ctx)]
            for seat in (state.usable_seats if players_view.is_open(state) else ())
        },
        "rules": [
            {
                "title": title,
                "rules": [_rule(r, state, ctx) for r in rules if r not in _WITH_A_LIST],
            }
            for title, rules in groups
        ],
        "deck": {
            **_rule(DECK, state, ctx),
            "built_in": [*filter(ctx.library.is_built_in, ctx.library.deck_names)],
            "warnings": [(f.deck, f.explanation.told(ctx.words)) for f in box.faults if f.deck],
        },
        "sets": {
            **_rule(QUESTION_SET, state, ctx),
            "own": [(name, _size(len(s.questions), ctx)) for name, s in ctx.library.sets.items()],
            "warnings": [
                (f.question_set, f.explanation.told(ctx.words))
                for f in box.faults
                if f.question_set
            ],
        },
    }


def _size(questions: int, ctx: Context) -> str:
    return ctx.words.trn("{n} question", "{n} questions", questions)


def _action(item: Item, group: Item | None, ctx: Context) -> dict[str, object]:
    texts = {"label": item.label, "detail": item.detail, "group": group.label if group else ""}
    typed = {part: ctx.words.typed(text) for part, text in texts.items()}
    return {"key": item.key, "grave": item.grave, **typed}


def _rule(setting: Setting[Any], state: BoxState, ctx: Context) -> dict[str, object]:
    value = ctx.settings[setting]
    rules = state.unfinished.rules.given if state.unfinished else {}
    options = setting.options(ctx.library)
    if options and value not in options:
        options.append(value)
    return {
        "key": setting.key,
        "label": ctx.words.tr(setting.label),
        "value": value,
        "from_the_next_game": rules.get(setting.key, value) != value,
        "options": [(each, ctx.words.typed(describe(setting, each, ctx))) for each in options],
    }
