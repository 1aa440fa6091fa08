"""The house rules and rulings of the show."""

from pibuzz.core.kit.formats import PAIRS, SOLO, TEAMS, TRIOS
from pibuzz.core.kit.rulebook import THROUGHOUT, VERDICT, Length, Rulebook, Ruling
from pibuzz.core.settings import QUESTION_SET, Setting, sudden_death, switch
from pibuzz.core.text import Text, in_points, in_seconds, phrase
from pibuzz.core.validators import number, one_of, whole

LONGEST_GAME = 100
MIXED, ONLY_OPEN, WITH_CHOICES = "mixed", "open", "choices"
_STYLES = {
    MIXED: phrase("a bit of each"),
    ONLY_OPEN: phrase("fastest slap"),
    WITH_CHOICES: phrase("with choices"),
}

QUESTIONS = Setting("show.questions", 0, whole(0, LONGEST_GAME)).with_dial(
    phrase("Questions"), (0, 5, 10, 15, 20, 30), nothing=Text("to suit the set")
)
STYLE = Setting("show.style", MIXED, one_of(*_STYLES)).with_dial(
    phrase("Way of asking"), tuple(_STYLES), unit=lambda value: Text(_STYLES[value]), in_play=True
)
SECONDS = Setting[float]("show.seconds", 10, number(2, 600)).with_dial(
    phrase("Time to think"), (5, 10, 20, 30), unit=in_seconds, in_play=True
)
ANSWER_SECONDS = Setting[float]("show.answer_seconds", 6, number(0, 600)).with_dial(
    phrase("Time to answer"), (0, 4, 6, 10, 20), unit=in_seconds, in_play=True
)
WRONG = Setting("show.wrong", 0, whole(-1000, 0)).with_dial(
    phrase("Wrong slap"), (0, -1, -2), unit=in_points, in_play=True
)
SPEED = switch("show.speed", phrase("Bonus for speed"))
HOST_PLAYS = switch("show.host_plays", phrase("Hide answers from the host"))
TIEBREAK = sudden_death("show.tiebreak")

SKIP = Ruling("skip", phrase("skipping the question"))
MARKING = Ruling("marking", phrase("the last question"))
# Apart from `VERDICT`, since the table cannot vote on an answer that it has not been told.
JUDGED = Ruling("judged", VERDICT.label)

PICK, INTRO, BUZZING, ANSWER, REVEAL = "pick", "intro", "open", "answer", "reveal"
TABLE_VERDICT, CHOOSING, GUESSING = "verdict", "choosing", "guessing"
ASKING = (BUZZING, CHOOSING, GUESSING)

_MINUTES_A_QUESTION = 0.5


def _lengths(format: str, people: int) -> list[Length]:
    return [Length(count * _MINUTES_A_QUESTION, {QUESTIONS: count}) for count in (10, 20, 30)]


RULEBOOK = Rulebook(
    name="show",
    title=phrase("Quiz show"),
    picture="question",
    formats=(SOLO, PAIRS, TRIOS, TEAMS),
    phases=(PICK, INTRO, *ASKING, ANSWER, TABLE_VERDICT, REVEAL),
    between_turns=(PICK, INTRO, REVEAL),
    racing=ASKING,
    silent=dict.fromkeys((*ASKING, ANSWER), THROUGHOUT),
    house_rules=(
        *(QUESTION_SET, QUESTIONS, STYLE, SECONDS, ANSWER_SECONDS),
        *(WRONG, SPEED, HOST_PLAYS, TIEBREAK),
    ),
    on_the_box=(QUESTIONS, STYLE, SECONDS, SPEED, WRONG, TIEBREAK),
    tiebreak=TIEBREAK,
    verdict=TABLE_VERDICT,
    lengths=_lengths,
    rulings=(VERDICT, JUDGED, MARKING, SKIP),
)
