"""The house rules of Hot potato."""

from pibuzz.core.settings import Setting
from pibuzz.core.text import Counted, Text, in_seconds, phrase
from pibuzz.core.validators import number, one_of, whole

MOST_LIVES = 9
NEVER, SOMETIMES, ALWAYS = "never", "sometimes", "always"
_HOW_OFTEN = {NEVER: phrase("never"), SOMETIMES: phrase("sometimes"), ALWAYS: phrase("always")}

LIVES = Setting("potato.lives", 3, whole(1, MOST_LIVES)).with_dial(phrase("Lives"), (2, 3, 5, 7))
ROUNDS = Setting("potato.rounds", 12, whole(1, 40)).with_dial(
    phrase("Game length"), (6, 9, 12, 18), unit=lambda n: Counted("{n} theme", "{n} themes", n)
)
FUSE_SECONDS = Setting[float]("potato.fuse_seconds", 25, number(6, 120)).with_dial(
    phrase("Average fuse"), (15, 25, 40), unit=in_seconds, in_play=True
)
LETTERS = Setting("potato.letters", SOMETIMES, one_of(*_HOW_OFTEN)).with_dial(
    phrase("With a letter"), tuple(_HOW_OFTEN), unit=lambda how: Text(_HOW_OFTEN[how]), in_play=True
)
