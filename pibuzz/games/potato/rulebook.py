"""What Hot potato declares: its formats, rulings, tones and award."""

from pibuzz.core.kit.awards import Award
from pibuzz.core.kit.formats import PAIRS, SOLO, TEAMS, TRIOS
from pibuzz.core.kit.rulebook import THROUGHOUT, Rulebook, Ruling
from pibuzz.core.kit.themes import CHANGE_THEME
from pibuzz.core.kit.tones import BUZZING, CLEAR, Note, Tone, tune
from pibuzz.core.settings import DECK
from pibuzz.core.text import Text, in_seconds, phrase
from pibuzz.games.potato.house import FUSE_SECONDS, LETTERS, LIVES, ROUNDS
from pibuzz.games.potato.lengths import lengths

SURVIVAL = 10  # points for each bang that a side escapes

BANG = Ruling("bang", phrase("the life lost by {name}"))
SEND_BACK = Ruling("send_back", phrase("refusing the word from {name}"))

TICKS = (tune("fuse", CLEAR, (14, 0.035)), tune("fuse", CLEAR, (9, 0.035)))
THROW = Tone("throw", (Note(5, 0.09, 14),))
# Falling notes that clash, since a tone has no noise.
_DEBRIS = (Note(pitch, 0.02, -9, BUZZING) for pitch in (20, 2, 15, -5, 11, -9, 6, -13, 1, -16))
EXPLOSION = Tone("bang", (*_DEBRIS, Note(-11, 0.65, -20, BUZZING)))


def _before_the_bang(tenths: int) -> Text:
    return Text("{time} before the bang", time=in_seconds(tenths / 10))


ESCAPE = Award("narrowest_escape", phrase("Narrowest escape"), _before_the_bang, lowest_wins=True)

RULEBOOK = Rulebook(
    name="potato",
    title=phrase("Hot potato"),
    picture="potato",
    formats=(SOLO, PAIRS, TRIOS, TEAMS),
    phases=("unlit", "ticking", "bang"),
    between_turns=("unlit",),
    facts=("theme", "letter", "lives"),
    restarting=("bang",),
    silent=dict.fromkeys(("ticking", "bang"), THROUGHOUT),
    house_rules=(LIVES, ROUNDS, FUSE_SECONDS, LETTERS, DECK),
    on_the_box=(DECK, LIVES, ROUNDS, FUSE_SECONDS, LETTERS),
    rulings=(BANG, SEND_BACK, CHANGE_THEME),
    tones=(*TICKS, THROW, EXPLOSION),
    correction=SURVIVAL,
    lengths=lengths,
    awards=(ESCAPE,),
)
