"""The lines worth rendering before anyone plays."""

from collections.abc import Iterator

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.chance import chance
from pibuzz.core.context import StepContext
from pibuzz.core.cues import Say
from pibuzz.core.flow.state import BoxState
from pibuzz.core.flow.step import Due, Input, Pressed, Started, Woken, due, step
from pibuzz.core.games import GAMES
from pibuzz.core.library import Library
from pibuzz.core.settings import Settings
from pibuzz.core.units import SECOND

_PRESSES_A_GAME = 400


def repertoire(settings: Settings, library: Library) -> list[Say]:
    """Every theme, and what the box says when its games are played at random.

    Lines that hold a score are left to the forecast: there are too many.
    """
    ctx = StepContext(0, settings, library)
    lines = [Say(theme.say_as or theme.text) for theme in ctx.deck]
    lines += [cue for cue in _rehearse(settings, library) if not any(map(str.isdigit, cue.text))]
    return list({(line.text, line.within): line for line in lines}.values())


def _rehearse(settings: Settings, library: Library) -> Iterator[Say]:
    scripts: list[list[Input]] = [
        [Woken(), *map(Pressed, [NO] * len(GAMES) + [YES, *PLAYERS, YES, NO, NO])],
        list(map(Pressed, [MENU] + [NO] * 16)),
    ]
    for name, game in GAMES.items():
        for each in game.rulebook.formats:
            joined = PLAYERS[: max(each.buttons)]
            lot = chance(0, name, each.name)
            presses = lot.choices([*joined, *[YES] * 6, NO, *[""] * 9], k=_PRESSES_A_GAME)
            scripts.append(
                [Started(name, joined, each.name), *(Pressed(b) if b else Due() for b in presses)]
            )
    for script in scripts:
        state, now = BoxState(settings=settings, seed=0), 0
        for event in script:
            deadline = due(state)
            if deadline is not None and (isinstance(event, Due) or deadline <= now + SECOND):
                event, now = Due(), deadline
            else:
                now += SECOND
            state, cues = step(state, event, now, library)
            yield from (cue for cue in cues.items if isinstance(cue, Say))
