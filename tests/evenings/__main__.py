"""Writes the scripts of six whole evenings, for `pibuzz replay` to turn into transcripts."""

import sys
from itertools import product
from pathlib import Path

from tests.evenings.table import Table

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for at, (people, on_phones) in enumerate(product((3, 8, 20), (False, True))):
    table = Table(people, on_phones, language=("en", "fr", "fr", "en")[at % 4]).play()
    path = folder / f"{people}-on-{'phones' if on_phones else 'buttons'}.txt"
    path.write_text("\n".join(table.script) + "\n", "utf-8")
    print(f"{path}: {len(table.evening['run'])} games in {table.minutes:.0f} minutes")
