"""A one-bit picture, and the few things that are drawn on it."""

from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from pibuzz.screen.fitting import HEIGHTS, Fitted, fit

WIDTH, HEIGHT = 128, 64
Align = Literal["left", "centre", "right"]


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def trimmed(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Area":
        width, height = self.width - left - right, self.height - top - bottom
        return Area(self.x + left, self.y + top, width, height)

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.x + self.width - 1, self.y + self.height - 1


class Canvas:
    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.image = Image.new("1", (width, height))
        self.pen = ImageDraw.Draw(self.image)
        self.shortened: list[str] = []  # texts that needed an ellipsis

    def fill(self, area: Area, ink: int = 255) -> None:
        if area.width > 0 and area.height > 0:
            self.pen.rectangle(area.corners, fill=ink)

    def text(
        self,
        text: str,
        area: Area,
        largest: int = HEIGHTS[0],
        align: Align = "centre",
        ink: int = 255,
    ) -> Fitted:
        fitted = fit(text, area.width, area.height, largest)
        if not fitted.whole:
            self.shortened.append(text)
        y = area.y + (area.height - fitted.height) // 2 + fitted.font.leading
        for line in fitted.lines:
            slack = area.width - len(line) * fitted.font.width
            x = area.x + {"left": 0, "centre": slack // 2, "right": slack}[align]
            self.pen.text((x, y), line, font=fitted.font.face, fill=ink)
            y += fitted.font.height
        return fitted

    def centre(self, image: Image.Image, area: Area) -> None:
        x, y = (area.width - image.width) // 2, (area.height - image.height) // 2
        self.image.paste(image, (area.x + x, area.y + y))


def enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
