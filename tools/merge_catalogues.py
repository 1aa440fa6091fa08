"""Brings each catalogue in step with a template: new texts come empty, and unused ones go."""

import sys

import polib

from pibuzz.content import FOLDER

if __name__ == "__main__":
    for path in (FOLDER / "locale").glob("*.po"):
        catalogue = polib.pofile(str(path), wrapwidth=100)
        catalogue.merge(polib.pofile(sys.argv[1]))
        for entry in catalogue.obsolete_entries():
            catalogue.remove(entry)
        for entry in catalogue:
            entry.flags = []
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")
