"""`make bench`: pibuzz beside the usual recipe and beside the floor. See docs/figures.md."""

import os
import platform
import sys
import tempfile
from functools import partial
from pathlib import Path

import click

from tests.bench import (
    cues,
    fairness,
    footprint,
    latency,
    party,
    scale,
    slow,
    sound,
    starting,
    waking,
)
from tests.bench.table import median_of, print_table

PARTS = {
    "fairness": fairness.measure,
    "lamp": latency.measure_lamp,
    "loading": latency.measure_loading,
    "party": party.measure,
    "cues": cues.measure,
    "waking": waking.measure,
    "sound": sound.measure_pulseaudio,
    "alsa": sound.measure_alsa,
    "dropouts": sound.measure_dropouts,
    "footprint": footprint.measure,
    "start": starting.measure,
    "slow": slow.measure,
    "scale": scale.measure,
}
# The first is seeded, the second counts every miss itself, and the third builds a whole system.
ONCE = ("fairness", "dropouts", "slow")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*PARTS, "voice"]))
@click.option("--runs", default=3, type=click.IntRange(1), help="A figure is their median.")
@click.option("--quick", is_flag=True, help="Count 90 numbers for dropouts, not 900.")
def main(names, runs, quick):
    if quick:
        PARTS["dropouts"] = partial(sound.measure_dropouts, counts=sound.QUICK_COUNTS)
    if "voice" in names:
        if len(names) > 1:
            raise click.UsageError("voice has packages of its own, and runs alone")
        from tests.bench import voice

        print_table(rows := voice.measure(), voice.HEADER, voice.NOTE)
    else:
        rows = [row for name in names or PARTS for row in _measured(name, runs)]
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
        print_table(rows)
    sys.exit(any(row.met is False for row in rows))


def _measured(name, runs):
    results = []
    for _ in range(1 if name in ONCE else runs):
        print(f"Measuring {name}...", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            results.append(PARTS[name](Path(scratch)))
    return map(median_of, zip(*results, strict=True))


if __name__ == "__main__":
    main()
