"""Words and draws each step of the installation, for a Pi that has no pibuzz yet to do it."""

from typing import NamedTuple

from pibuzz.card.progress import PROGRESS_FILE
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Words
from pibuzz.privileged.lacking import ADVICE


class Step(NamedTuple):
    text: str  # for the file on the card
    screen: Screen | None  # None once the game has the screen


def steps(words: Words) -> dict[str, Step]:
    """By the names that install.sh and set-up.sh give them, and by each cause of trouble."""
    tr, title = words.tr, words.tr("Installing")
    work = {
        "started": tr("Getting ready"),
        "packages": tr("Checking the system's packages"),
        "program": tr("Installing the program"),
        "settings": tr("Setting up the screen"),
        "voice": tr("Preparing the voice"),
        "service": tr("Starting the game"),
    }
    found = {
        name: Step(text, Screen(title=title, corner=f"{number}/{len(work)}", text=text))
        for number, (name, text) in enumerate(work.items(), 1)
    }
    trouble: dict[str, tuple[str, str]] = {
        **{cause: (short.told(words), long.told(words)) for cause, (short, long) in ADVICE.items()},
        "damaged": (
            tr("Damaged files. Run pibuzz card again"),
            tr("These files are damaged. Run `pibuzz card` again, and eject the card properly."),
        ),
    }
    for name, (short, long) in trouble.items():
        found[name] = Step(long, Screen(warning=title, text=short, note=PROGRESS_FILE))
    kept = tr("The box plays with the version it had. It will try again at the next power-on.")
    ready = tr("pibuzz is installed, and the game has started.")
    return found | {"kept": Step(kept, None), "ready": Step(ready, None)}
