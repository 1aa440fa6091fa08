"""What Hot potato shows. None of it follows the fuse."""

from collections.abc import Iterable

from pibuzz.core.kit.context import DrawContext
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Counted, Text, Wording
from pibuzz.core.units import MS, SECOND
from pibuzz.games.potato.state import PotatoState

FLASH = 400 * MS
BLINKING, BLINK = 2 * SECOND, 250 * MS


def screen(game: PotatoState, ctx: DrawContext) -> Screen:
    theme, letter, name = game.theme or "", game.letter or "", ctx.name(game.owner)
    progress = f"{game.turn}/{game.rounds}"
    if game.phase == "unlit":
        title, how = Text("{name} starts", name=name), Text("Say a word, slap")
        return Screen(title=title, corner=progress, letter=letter, text=theme, note=how)
    if game.phase == "ticking":
        picture = "" if letter else "potato"
        return Screen(title=name, corner=Text("Slap!"), letter=letter, picture=picture, text=theme)
    lives = game.lives_of(game.owner)
    left: Wording = Counted("{n} life left", "{n} lives left", lives)
    return Screen(
        title=Text("Bang!"),
        corner=progress,
        picture="bang",
        text=name,
        note=left if lives > 0 else Text("No life left"),
        flash=ctx.before(game.since + FLASH),
    )


def lamps(game: PotatoState, ctx: DrawContext) -> Iterable[str]:
    if game.phase == "bang" and ctx.before(game.since + BLINKING):
        return () if ctx.cycle(game.since, BLINK, 2) else filter(None, [game.owner])
    return filter(None, [game.owner])


def for_the_pages(game: PotatoState) -> dict[str, object]:
    return {
        "rounds": game.rounds,
        "full_lives": game.full_lives,
        "up_next": game.up_next,
        "escape": game.escape,
    }
