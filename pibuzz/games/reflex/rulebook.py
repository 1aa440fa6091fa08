"""The house rules, the sounds and the award of Reflex."""

from dataclasses import replace

from pibuzz.core.kit.awards import Award
from pibuzz.core.kit.formats import PAIRS, SOLO, TEAMS, TRIOS, at_least
from pibuzz.core.kit.rulebook import THROUGHOUT, Length, Rulebook, Ruling
from pibuzz.core.kit.tones import BRASSY, BUZZING, CLEAR, Note, Tone, tune
from pibuzz.core.settings import Setting, sudden_death, switch
from pibuzz.core.text import Counted, Joined, Text, in_seconds, phrase
from pibuzz.core.validators import whole

MOST_ROUNDS = 40  # at 24 points a round, the voice can still say the score
ROUNDS = Setting("reflex.rounds", 10, whole(1, MOST_ROUNDS)).with_dial(
    phrase("Rounds"), (5, 10, 15, 20, 30), in_play=True
)
DECOYS = replace(switch("reflex.decoys", phrase("Animal traps")), default=True)
TIEBREAK = sudden_death("reflex.tiebreak")

ROUND = Ruling("last_round", phrase("the last round"))

LESSON, INTRO, STEADY, SIGNAL, TIMES, IDLE = "lesson", "intro", "steady", "signal", "times", "idle"

# Each is also the name of its picture. The lightning alone is high, and starts at its highest.
LIGHTNING, DUCK, CAT, FROG = "lightning", "duck", "cat", "frog"
ANIMALS = (DUCK, CAT, FROG)
TONES = {
    LIGHTNING: Tone("zap", (Note(31, 0.06, -5, BRASSY), Note(31, 0.3, 0, BRASSY))),
    DUCK: Tone("quack", (Note(-2, 0.15, -5, BUZZING), Note(-3, 0.19, -6, BUZZING))),
    CAT: Tone("miaow", (Note(2, 0.16, 7, BRASSY), Note(9, 0.36, -9, BRASSY))),
    FROG: tune("croak", BUZZING, *((pitch, 0.035) for pitch in (-17, -15, -13, -11) * 2)),
}
FIZZLE = Tone("fizzle", (Note(-7, 0.2, -7),))
RECORD = tune("new_record", CLEAR, *((pitch, 0.06) for pitch in (3, 7, 10, 15, 10, 15)), (19, 0.3))


def in_milliseconds(time: int) -> Text:
    """The voice has numbers up to 999, so a whole second is said apart."""
    seconds, rest = divmod(time, 1000)
    told = Counted("{n} millisecond", "{n} milliseconds", rest)
    return Joined(*[in_seconds(seconds)] * bool(seconds), *[told] * bool(rest), by=", ")


QUICKEST = Award("quickest_slap", phrase("Quickest slap"), in_milliseconds, lowest_wins=True)


def _lengths(format: str, people: int) -> list[Length]:
    seconds_a_round = 11.6 + people / 9  # a crowd has more false starts and times to tell
    return [Length(round(n * seconds_a_round / 60, 1), {ROUNDS: n}) for n in (10, 18, 25)]


RULEBOOK = Rulebook(
    name="reflex",
    title=phrase("Reflex"),
    picture=LIGHTNING,
    formats=(
        replace(SOLO, explanation=phrase("The quickest slap scores most."), players=at_least(1)),
        *(PAIRS, TRIOS, TEAMS),
    ),
    phases=(LESSON, INTRO, STEADY, SIGNAL, TIMES, IDLE),
    between_turns=(LESSON, INTRO, STEADY, TIMES, IDLE),  # half of the game is waiting
    racing=(STEADY, SIGNAL),
    timed=True,
    silent=dict.fromkeys((LESSON, STEADY, SIGNAL), THROUGHOUT),
    house_rules=(ROUNDS, DECOYS, TIEBREAK),
    on_the_box=(ROUNDS, DECOYS, TIEBREAK),
    tiebreak=TIEBREAK,
    rulings=(ROUND,),
    tones=(*TONES.values(), FIZZLE, RECORD),
    facts=("times", "early"),
    lengths=_lengths,
    awards=(QUICKEST,),
)
