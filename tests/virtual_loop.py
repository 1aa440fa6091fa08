"""The daemon's own loop on a virtual clock, with edges that arrive late."""

from pibuzz.core.flow.state import BoxState
from pibuzz.core.flow.step import Pressed
from pibuzz.core.settings import Settings
from pibuzz.files.loading import built_in_library
from pibuzz.live.loop import Loop


class VirtualLoop:
    def __init__(self, seed=0, recorder=None):
        self.time = 0
        self.presses = []
        self.loop = Loop(recorder, clock=lambda: self.time / 1e6)
        self.loop.outputs.append(self)
        self.box = self.loop.start(BoxState(settings=Settings(), seed=seed), built_in_library(), [])

    def update(self, box, view, steps):
        self.presses += [(s.instant, s.event.button) for s in steps if isinstance(s.event, Pressed)]

    def run_until(self, end):
        while (wake := self.loop.wake_at(self.box)) < end:
            self.time = max(self.time, wake)
            self.loop.turn(self.box)
        self.time = max(self.time, end)

    def deliver(self, arrivals):
        for delivered, edge in arrivals:
            self.run_until(delivered)
            self.loop.edge(edge.button, edge.closed, edge.time / 1e6)
            self.loop.turn(self.box)
        self.run_until(self.time + 50_000)
