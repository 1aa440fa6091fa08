"""The state as scripts and pages see it. The keys are a public interface."""

from typing import Any

from pibuzz.core.buttons import PLAYERS
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.programme.ranking import public_ranking, ranking
from pibuzz.flow.state import BoxState
from pibuzz.games import GAMES

_COMMON = ("turn", "owner", "out", "scores", "winners")
_LISTS = ("out", "scores", "winners")
KEYS = (
    "phase",
    *_COMMON,
    *(key for game in GAMES.values() for key in game.rulebook.facts),
    *("game", "joined", "format", "item", "run", "ranking", "stars"),
)
PHASES = (
    *("choose", "join", "format", "menu", "resume", "over", "plan", "finale"),
    *(phase for game in GAMES.values() for phase in game.rulebook.phases),
)


def facts(state: BoxState) -> dict[str, object]:
    found: dict[str, Any] = {"phase": state.phase}
    for key in (*_COMMON, *state.rulebook.facts):
        value = getattr(state.game, key) if state.game else None
        found[key] = list(value or ()) if key in _LISTS else value
    if state.game is None:
        proposed = state.setup.format if state.stage == "format" else None
        found.update(game=state.setup.on_offer, joined=list(state.setup.joined), format=proposed)
    if programme := state.setup.draft or state.programme:
        standings = (ranking if state.stage == "finale" else public_ranking)(programme)
        found["run"] = programme.games
        found["ranking"] = [each.player for each in standings]
        found["stars"] = [each.points for each in standings]
    if state.menu:
        found["item"] = state.menu.item
    found = recast(found, {person.id: person.seat for person in state.people.by_id.values()})
    return found | {key: sorted(set(found[key]), key=PLAYERS.index) for key in ("out", "winners")}
