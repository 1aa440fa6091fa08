"""Sound output: finding a speaker, and keeping a stream open on it."""

from pibuzz.devices.speaker.finding import Output, cards, outputs, rank
from pibuzz.devices.speaker.stream import Speaker

__all__ = ["Output", "Speaker", "cards", "outputs", "rank"]
