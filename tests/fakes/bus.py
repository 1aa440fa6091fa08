"""Stands in for smbus2's SMBus, the lowest layer under luma."""

import errno
import time

from tests.fakes.panel import FakePanel


class FakeBus:
    def __init__(self, chip="ssd1306", address=0x3C, seconds_a_byte=0.0):
        self.chip, self.address, self.seconds_a_byte = chip, address, seconds_a_byte
        self.panel = FakePanel(chip)
        self.open_handles = 0

    def __call__(self, port):
        self.open_handles += 1
        return self

    def close(self):
        self.open_handles -= 1

    def pull(self):
        self.panel = None

    def put_back(self):
        self.panel = FakePanel(self.chip)

    def write_i2c_block_data(self, address, register, data):
        self._transfer(address, bytes([register, *data]))

    def i2c_rdwr(self, message):
        self._transfer(message.addr, bytes(message))

    def _transfer(self, address, data):
        panel = self.panel
        if panel is None or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        time.sleep(self.seconds_a_byte * (len(data) + 1))
        panel.receive(data)
