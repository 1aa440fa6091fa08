"""Sound output: finding a speaker, and keeping a stream open on it."""

from pibuzz.devices.speaker.finding import Output, outputs, rank
from pibuzz.devices.speaker.stream import Speaker

__all__ = ["Output", "Speaker", "outputs", "rank"]
