"""`make bench`: pibuzz beside the usual recipe and beside the floor. See docs/figures.md."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.bench import fairness, footprint, latency, scale, sound
from tests.bench.table import print_table

PARTS = {
    "fairness": fairness.measure,
    "lamp": latency.measure_lamp,
    "sound": sound.measure_pulseaudio,
    "alsa": sound.measure_alsa,
    "dropouts": sound.measure_dropouts,
    "footprint": footprint.measure,
    "scale": scale.measure,
}


def main(names):
    if "--quick" in names:
        names.remove("--quick")
        PARTS["dropouts"] = lambda scratch: sound.measure_dropouts(scratch, sound.QUICK_COUNTS)
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()}; the parts are {', '.join(PARTS)}.")
    rows = []
    for name in names or PARTS:
        print(f"Measuring {name}...", file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            rows += PARTS[name](Path(scratch))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print_table(rows)
    return any(row.met is False for row in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
