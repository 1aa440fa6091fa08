"""Draws every screen, by playing a tour of the box in each language."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image

from pibuzz.content import FOLDER, of_each_game
from pibuzz.content.languages import languages
from pibuzz.core.faults import Fault
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Text
from pibuzz.flow.box import Box
from pibuzz.replay.player import Player
from pibuzz.replay.script import read_script
from pibuzz.screen.canvas import HEIGHT, WIDTH, Area, Canvas, enlarged
from pibuzz.screen.drawing import draw

_COLUMNS, _MARGIN, _CAPTION, _SCALE = 6, 5, 9, 2
_EXAMPLE_ADDRESS = "http://192.168.1.20:8080"
_EXAMPLE_FAULT = Fault(
    Text("Settings file"),
    Text(
        "I keep my last good settings. {cause}",
        cause=Text("unknown key {key}: did you mean {known}?", key='"volum"', known="volume"),
    ),
    in_full=True,
)


def tour(language: str, settings: str = "") -> Iterator[tuple[str, str, Screen]]:
    """Each screen's section, name and content, for the box and then for each game."""
    files = (FOLDER / "tour.txt", *of_each_game("tour.txt"))
    for section, name, box in stops(files, language, settings):
        yield section, name, box.display(box.now).oled


def stops(files: Iterable[Path], language: str, settings: str) -> Iterator[tuple[str, str, Box]]:
    """`## section` starts a script, and the box is given at each `#> name` in it."""
    texts = (each.read_text("utf-8") for each in files)
    for section in (each for text in texts for each in re.split("(?m)^## ", text)[1:]):
        title, _, steps = section.partition("\n")
        text = f'set language "{language}"\n{settings}\n{steps}'
        script = read_script(text.encode())
        player = Player(script)
        player.box.address = _EXAMPLE_ADDRESS
        for number, line in enumerate(text.split("\n"), 1):
            for at, action in script.actions:
                if at == number:
                    player.do(action)
            if line == "#! fault":
                player.box.report("example", _EXAMPLE_FAULT)
            if name := line.partition("#> ")[2]:
                yield title, name, player.box


def write_gallery(folder: Path) -> Iterator[Path]:
    """A PNG for each screen, and a sheet for each section. Yields the sheets' paths."""
    for language in languages():
        (folder / language).mkdir(parents=True, exist_ok=True)
        sections: dict[str, dict[str, Image.Image]] = {}
        for section, name, screen in tour(language):
            image = sections.setdefault(section, {})[name] = draw(screen).image
            image.save(folder / language / f"{section}-{name}.png")
        for section, images in sections.items():
            _sheet(images).save(path := folder / f"{section}-{language}.png", optimize=True)
            yield path


def _sheet(images: dict[str, Image.Image]) -> Image.Image:
    width, height = WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN + _CAPTION
    rows = -(-len(images) // _COLUMNS)
    sheet = Image.new("RGB", (width * min(_COLUMNS, len(images)), height * rows), "#2b3248")
    for at, (name, image) in enumerate(images.items()):
        x, y = at % _COLUMNS * width + _MARGIN, at // _COLUMNS * height + _MARGIN
        sheet.paste(image, (x, y))
        caption = Canvas(WIDTH, _CAPTION)
        caption.text(name, Area(0, 1, WIDTH, _CAPTION - 1), align="left")
        sheet.paste("#ffcf4a", (x, y + HEIGHT + 1), caption.image)
    return enlarged(sheet, _SCALE)
