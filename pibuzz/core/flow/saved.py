"""What outlives a power cut."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pibuzz.core.flow.state import BoxState, Match
from pibuzz.core.settings import Settings


@dataclass(frozen=True)
class Saved:
    match: Match | None = None  # if it is unfinished
    played: tuple[str, ...] = ()
    seats: Mapping[str, str] = field(default_factory=dict)


def boot(settings: Settings, seed: int, run: str, saved: Saved) -> BoxState:
    state = BoxState(settings=settings, seed=seed, run=run, played=saved.played, seats=saved.seats)
    if saved.match is None:
        return state
    game = saved.match.game
    return replace(
        state,
        stage="resume",
        match=saved.match,
        game_name=game.rulebook.name,
        joined=game.buttons,
        format=game.format,
    )


def worth_saving(before: BoxState, after: BoxState) -> bool:
    return (
        before.match is not after.match
        or before.settings is not after.settings
        or before.seats is not after.seats
    )
