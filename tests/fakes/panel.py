"""A model of an OLED controller, written from its command set: bytes in, what a person sees out."""

from PIL import Image

WITH_ONE_ARGUMENT = {0x20, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB}
WITH_TWO_ARGUMENTS = {0x21, 0x22}


class FakePanel:
    """As at power-on: dark, unconfigured, and with noise in its memory."""

    def __init__(self, chip):
        self.chip = chip
        self.width = 132 if chip == "sh1106" else 128
        self.memory = [bytearray(b"\x55" * self.width) for _ in range(8)]
        self.on = self.horizontal = self.mirrored = self.flipped = False
        self.pumped = chip != "ssd1306"
        self.page = self.column = 0
        self.times_turned_off = 0
        self.contrast = 0x7F

    def receive(self, message):
        control, *payload = message
        if control == 0x40:
            for byte in payload:
                self._store(byte)
            return
        while payload:
            command = payload.pop(0)
            count = (command in WITH_ONE_ARGUMENT) + 2 * (command in WITH_TWO_ARGUMENTS)
            if self.chip == "sh1106" and command in (0x20, 0x21, 0x22):
                count = 0  # it has no such commands
            arguments, payload = payload[:count], payload[count:]
            self._obey(command, arguments)

    def picture(self):
        image = Image.new("1", (128, 64))
        if self.on and self.pumped:
            margin = (self.width - 128) // 2
            for y in range(64):
                for x in range(128):
                    if self.memory[y // 8][x + margin] >> (y % 8) & 1:
                        at = (x if self.mirrored else 127 - x, y if self.flipped else 63 - y)
                        image.putpixel(at, 255)
        return image

    def _obey(self, command, arguments):
        match command, arguments:
            case (0xAE | 0xAF, []):
                self.times_turned_off += self.on and command == 0xAE
                self.on = command == 0xAF
            case 0x81, [level]:
                self.contrast = level
            case 0x8D, [pump] if self.chip == "ssd1306":
                self.pumped = pump == 0x14
            case 0x20, [mode]:
                self.horizontal = mode == 0
            case 0x21, [first, _]:
                self.column = first
            case 0x22, [first, _]:
                self.page = first
            case (0xA0 | 0xA1, []):
                self.mirrored = command == 0xA1
            case (0xC0 | 0xC8, []):
                self.flipped = command == 0xC8
            case _, [] if 0xB0 <= command <= 0xB7:
                self.page = command & 7
            case _, [] if command < 0x10:
                self.column = self.column & 0xF0 | command
            case _, [] if command < 0x20:
                self.column = self.column & 0x0F | (command & 0x0F) << 4

    def _store(self, byte):
        self.memory[self.page][self.column % self.width] = byte
        self.column = (self.column + 1) % self.width
        if self.column == 0 and self.horizontal:
            self.page = (self.page + 1) % 8
