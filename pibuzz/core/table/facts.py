"""The state as scripts and pages see it. The keys are a public interface."""

from pibuzz.core.games import GAMES
from pibuzz.core.table.state import Table

_COMMON = ("turn", "owner", "out", "scores", "winners")
_LISTS = ("out", "scores", "winners")
KEYS = (
    "phase",
    *_COMMON,
    *(key for game in GAMES.values() for key in game.rulebook.facts),
    *("game", "joined", "format", "item"),
)
PHASES = (
    *("choose", "join", "format", "menu", "resume", "over"),
    *(phase for game in GAMES.values() for phase in game.rulebook.phases),
)


def facts(table: Table) -> dict[str, object]:
    found: dict[str, object] = {"phase": table.phase}
    for key in (*_COMMON, *table.rulebook.facts):
        value = getattr(table.play, key) if table.play else None
        found[key] = list(value or ()) if key in _LISTS else value
    if table.play is None:
        proposed = table.format if table.stage == "format" else None
        found.update(game=table.game, joined=list(table.joined), format=proposed)
    if table.menu:
        found["item"] = table.menu.item
    return found
