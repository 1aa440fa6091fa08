"""What outlives a power cut."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pibuzz.core.settings import Settings
from pibuzz.core.table.state import Match, Table


@dataclass(frozen=True)
class Saved:
    match: Match | None = None  # if it is unfinished
    played: tuple[str, ...] = ()
    seats: Mapping[str, str] = field(default_factory=dict)


def boot(settings: Settings, seed: int, run: str, saved: Saved) -> Table:
    table = Table(settings=settings, seed=seed, run=run, played=saved.played, seats=saved.seats)
    if saved.match is None:
        return table
    play = saved.match.play
    return replace(
        table,
        stage="resume",
        match=saved.match,
        game=play.rulebook.name,
        joined=play.buttons,
        format=play.format,
    )


def worth_saving(before: Table, after: Table) -> bool:
    return (
        before.match is not after.match
        or before.settings is not after.settings
        or before.seats is not after.seats
    )
