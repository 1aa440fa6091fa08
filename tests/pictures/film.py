"""The README's animation: a turn of Give Me Five, on the TV, two phones and the box's screen.

Only the bezels and the words of the people are added.
"""

import base64
import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from pibuzz.screen.drawing import frame
from tests.pages.stand import Stand
from tests.pictures.party import Party

SIZE = (1280, 640)
FRAME_MS = 80
SEED = 7  # B is the fifth letter, so there are scores to show
LARGEST = 1_500_000  # bytes
OLED_COLOUR = "#d6f0ff"  # as in the simulator
_SET = Path(__file__).with_name("film.html").read_text("utf-8")


class Story(NamedTuple):
    search: str
    slap: str
    count: str
    zero: str
    point: str
    hint: str
    word: str


STORIES = {
    "en": Story(
        "Think of a fruit that starts with B…",
        "Lucy slaps first, and gives a one-word hint.",
        "Sam, her partner, has five seconds to get it.",
        "On zero, they both say their word.",
        "The same word! One point.",
        "Monkey!",
        "Banana!",
    ),
    "fr": Story(
        "Vite, un fruit qui commence par B…",
        "Léa tape la première et lance un indice.",
        "Hugo, son partenaire, a cinq secondes.",
        "À zéro, chacun dit son mot.",
        "C'est le même ! Un point.",
        "Singe !",
        "Banane !",
    ),
}


def shoot(browser, language: str, path: Path) -> None:
    party = Party(language, f"seed {SEED}").do("start check 6")
    party.reach_the_banana()
    assert any(party["scores"]), "B comes first: take another seed"
    stand = Stand(browser, "table", SIZE)
    (page := stand.page).set_content(_SET)
    for name, state in _states(party).items():
        page.frame(name).evaluate("(m) => stand.begin(...m)", [party.labels, state])
    page.frame("tv").wait_for_selector("body.idle", state="attached")  # its tools have gone
    for name in _states(party):
        page.frame(name).evaluate("document.getAnimations().forEach((each) => each.cancel())")

    frames, before, was_moving = [], None, False
    for number, words in enumerate(_turn(party, STORIES[language])):
        shown = {"states": _states(party), "oled": _oled(party), "words": words}
        moving = page.evaluate("(f) => showFrame(f)", {"now": number * FRAME_MS, **shown})
        if shown != before or moving or was_moving:
            image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        frames.append(image)
        before, was_moving = shown, moving
    assert not stand.errors, stand.errors
    stand.close()

    first, *rest = frames
    options = {"duration": FRAME_MS, "loop": 0, "quality": 80, "kmax": 0}
    first.save(path, save_all=True, append_images=rest, **options)
    assert path.stat().st_size <= LARGEST, f"{path.name} has {path.stat().st_size} bytes"


def _turn(party: Party, story: Story) -> Iterator[dict]:
    """Plays it a frame at a time, and gives the words of each."""

    def during(seconds: float, phase: str, line: str, giver: str = "", partner: str = ""):
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            assert party.do(f"wait {FRAME_MS / 1000}")["phase"] in phase.split()
            yield {"story": line, "giver-says": giver, "partner-says": partner}

    yield from during(2.8, "search", story.search)
    party.do("down p1; wait 0.02; up p1")
    yield from during(3.2, "countdown", story.slap, story.hint)
    yield from during(3.2, "countdown", story.count, story.hint)
    party.do("until verdict")
    yield from during(2.4, "verdict", story.zero, story.word, story.word)
    party.do("phone p3 right")
    yield from during(2.4, "result", story.point)


def _states(party: Party) -> dict:
    return {"tv": party.for_the_tv(), "p1": party.for_a_phone("p1"), "p2": party.for_a_phone("p2")}


def _oled(party: Party) -> str:
    lit = ImageOps.colorize(frame(party.display).convert("L"), "black", OLED_COLOUR)
    lit.save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
