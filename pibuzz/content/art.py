"""The bitmap fonts and pictures of the OLED."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from pibuzz.content import FOLDER, of_each_game

_NOT_A_CHARACTER = "\uffff"


class Font:
    """A fixed-width bitmap font."""

    def __init__(self, file: str, size: int, height: int) -> None:
        path = str(FOLDER / "fonts" / file)  # Bookworm's Pillow takes no Path
        self.face = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        self.height = height  # of a line
        self.leading = height - size
        self.width = round(self.face.getlength("M"))

    def has(self, text: str) -> bool:
        return text.isascii() or all(_has_glyph(self, char) for char in text if not _is_plain(char))

    def ink(self, char: str) -> tuple[int, int, int, int]:
        """The box around the character's dots, which is smaller than its cell."""
        cell = Image.new("1", (self.width, self.height))
        ImageDraw.Draw(cell).text((0, 0), char, font=self.face, fill=255)
        return cell.getbbox() or (0, 0, 0, 0)


def _is_plain(char: str) -> bool:
    return char.isascii() or char.isspace()


@lru_cache(maxsize=4096)
def _has_glyph(font: Font, char: str) -> bool:
    drawn, missing = (bytes(font.face.getmask(each)) for each in (char, _NOT_A_CHARACTER))
    return drawn != missing and char != "\ufffd" and font.face.getlength(char) == font.width


@cache
def font(height: int) -> Font:
    small = {6: ("fixed-4x6.pcf", 6), 8: ("fixed-5x7.pcf", 7), 12: ("terminus-normal.otb", 12)}
    return Font(*small.get(height, ("terminus-bold.otb", height)), height)


def undrawable(text: str) -> str:
    """The characters of `text` that the screen's main font lacks."""
    return "".join(char for char in dict.fromkeys(text) if not font(12).has(char))


@cache
def pictures() -> dict[str, Image.Image]:
    found = {}
    files = (FOLDER / "pictures.txt", *of_each_game("pictures.txt"))
    for block in "\n\n".join(each.read_text("utf-8").strip() for each in files).split("\n\n"):
        name, *rows = block.splitlines()
        pixels = bytes(255 * (dot == "#") for row in rows for dot in row)
        found[name] = Image.frombytes("L", (len(rows[0]), len(rows)), pixels).convert("1")
    return found
