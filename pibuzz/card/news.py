"""news BOOT [LOG]: adds what the box still lacks, and why, to the progress file on its card."""

import sys
from contextlib import suppress
from pathlib import Path

from pibuzz.card.language import language_on
from pibuzz.card.progress import PROGRESS_FILE, lines_of, with_entry
from pibuzz.content.languages import languages, locale_language
from pibuzz.core.text import Refused, Words
from pibuzz.files.text import write_whole
from pibuzz.privileged.diagnosis import Cause
from pibuzz.privileged.lacking import lacking

_LOG_LINES = 8


def add(boot: Path, log: str = "") -> None:
    """News that the file already ends with is not written again at each power-on."""
    words, path, missing = _words(boot), boot / PROGRESS_FILE, lacking()
    text = words.tr("The box now has all that it needs.")
    if missing:
        text = f"{missing.what.told(words)} {missing.why.told(words)}"
    lines = lines_of(path)
    if next((line for line in reversed(lines) if not line.startswith(" ")), "").endswith(text):
        return
    failed = missing and missing.cause is Cause.FAILED
    write_whole(path, with_entry(lines, text, log.splitlines()[-_LOG_LINES:] if failed else ()))


def _words(boot: Path) -> Words:
    language = None
    with suppress(Refused):  # the box tells of a bad settings file itself
        language = language_on(boot)
    return languages()[language or locale_language()]


if __name__ == "__main__":
    add(Path(sys.argv[1]), "".join(Path(log).read_text(errors="replace") for log in sys.argv[2:]))
