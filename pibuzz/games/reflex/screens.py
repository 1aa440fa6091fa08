"""What the OLED and the pages show in Reflex.

The signal lights the whole screen, and a decoy leaves it dark, so they differ from any side. In the
wait nothing else changes, since a frame that was being sent would hold the signal's back.
"""

from pibuzz.core.kit.context import Context, DrawContext
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.text import Joined, Text
from pibuzz.core.units import MS
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.state import MISSED, ReflexState, Slap

TIMES_A_SCREEN, A_SCREEN_LASTS = 6, 1_800 * MS


def screen(game: ReflexState, ctx: DrawContext) -> Screen:
    if (figure := game.showing(ctx)) == house.LIGHTNING:
        return Screen(picture=figure, text=Text("Slap!"), flash=True)
    if figure:
        return Screen(picture=figure, text=Text("A trap!"))
    title = _round(game, ctx)
    match game.phase:
        case house.TIMES:
            return _times(game, title, ctx)
        case house.IDLE if not ctx.a_phone_waits:
            return Screen(title=title, picture="hand", text=Text("Slap to go on"))
        case house.INTRO:
            note = Text("Record: {n} ms", n=game.record) if game.record else ""
            return Screen(title=title, picture="cloud", text=Text("Ready?"), note=note)
    return Screen(title=title, picture="cloud", text=Text("Wait for it…"))


def screens_of_times(game: ReflexState) -> int:
    return -(-len(game.slaps) // TIMES_A_SCREEN)


def shown_to(game: ReflexState, paused: bool) -> dict[str, object]:
    play = {
        "cue": game.cue.figure if game.cue and not paused else None,
        "slaps": [slap._asdict() for slap in game.slaps],
        "early": game.early,
        "record": game.record,
    }
    return {"play": play}


def _round(game: ReflexState, ctx: Context) -> Text:
    if game.sudden_death:
        return Text("Sudden death")
    number = game.turn if game.practice else f"{game.turn}/{ctx.settings[house.ROUNDS]}"
    return Text("Round {n}", n=number)


def _times(game: ReflexState, title: Text, ctx: DrawContext) -> Screen:
    if len(game.slaps) == 1:
        return _alone(game.slaps[0], title)
    screens = screens_of_times(game)
    first = TIMES_A_SCREEN * ctx.cycle(game.since, A_SCREEN_LASTS, screens) if screens > 1 else 0
    rows = (
        Row(ctx.name(slap.player), _figure(slap), slap.player in game.quickest)
        for slap in game.slaps[first : first + TIMES_A_SCREEN]
    )
    return Screen(title=title, corner="ms", rows=tuple(rows))


def _alone(slap: Slap, title: Text) -> Screen:
    if slap.fault:
        picture = slap.fault if slap.fault in house.ANIMALS else "sad"
        return Screen(title=title, picture=picture, text=Text("Too early"))
    return Screen(title=title, picture="star", text=Joined(slap.time, " ms"))


def _figure(slap: Slap) -> str:
    return "-" if slap.fault == MISSED else "×" if slap.fault else str(slap.time)
