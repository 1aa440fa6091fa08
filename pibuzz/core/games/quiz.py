"""A plain lockout buzzer, for any other game: open -> answer -> open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core import values
from pibuzz.core.play import OVER, Format, Margin, Play, Rulebook
from pibuzz.core.scene import Look, Moment, Ruling
from pibuzz.core.settings import Dial, Setting, in_points, in_seconds
from pibuzz.core.units import seconds
from pibuzz.core.views import Row, Screen
from pibuzz.core.words import phrase

RIGHT = Setting(
    "quiz.right",
    1,
    values.whole(0, 1000),
    "Points for a right answer.",
    Dial(phrase("Right answer"), (1, 2, 3, 5, 10), in_points),
)
WRONG = Setting(
    "quiz.wrong",
    0,
    values.whole(-1000, 1000),
    "Points for a wrong answer: -1 takes one away.",
    Dial(phrase("Wrong answer"), (0, -1, -2, -5), in_points),
)
ANSWER_SECONDS = Setting[float](
    "quiz.answer_seconds",
    0,
    values.number(0, 3600),
    "A horn sounds this long after the slap. 0 for none.",
    Dial(phrase("Time to answer"), (0, 3, 5, 10, 20), in_seconds),
)
TARGET = Setting(
    "quiz.target",
    0,
    values.whole(0, 100_000),
    "The score that ends the game. 0 to end it from the menu.",
    Dial(
        phrase("Game length"),
        (0, 5, 10, 15, 20, 50),
        lambda value, words: in_points(value, words) if value else words.tr("no limit"),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Quiz(Play):
    rulebook = Rulebook(
        name="quiz",
        title=phrase("Quiz"),
        picture="bell",
        formats=(Format("solo", phrase("Solo"), phrase("Everyone plays alone."), range(2, 10)),),
        phases=("open", "answer"),
        racing=("open",),
        house_rules=(RIGHT, WRONG, ANSWER_SECONDS, TARGET),
        skip_label=phrase("Skip this question"),
        how_to_play=(
            phrase("Someone asks a question. The first to slap answers it."),
            phrase("Press yes if they are right. Press no, and the others may try."),
            phrase("If nobody knows, press yes for the next question."),
            phrase("The game ends at the target score, or from the menu."),
        ),
    )

    def begin(self, m: Moment) -> Self:
        return self.enter("open", m)

    def slap(self, button: str, m: Moment) -> Self:
        if button in self.out or button == self.owner:
            return self
        if self.phase == "open":
            m.hush()
            m.chirp(button)
            time_allowed = seconds(m.settings[ANSWER_SECONDS])
            return replace(self, owner=button).enter("answer", m, time_allowed)
        if any(rival.button == button for rival in self.margins):
            return self
        return replace(self, margins=(*self.margins, Margin(button, self.elapsed(m))))

    def judge(self, yes: bool, m: Moment) -> Self:
        if self.phase == "open":
            if not yes:
                return self
            m.rule(Ruling.SKIP)
            return self.skip(m)
        m.rule(Ruling.VERDICT)
        name = m.name(self.owner or "")
        scored = self.awarded(self.owner, m.settings[RIGHT if yes else WRONG])
        if scored._reached_target(m):
            return scored.finish(m)
        missed = scored.put_out(self.side_of(self.owner))
        m.sound("win" if yes else "reopen" if missed.still_in() else "miss")
        if yes or scored.scores != self.scores:
            total = scored.scores[self.buttons.index(self.owner or "")]
            m.speak(f"{name}, {in_points(total, m.words)}")
        if yes or not missed.still_in():
            return scored._next_question(m)
        m.speak(m.trn("{names} is out.", "{names} are out.", 1, names=name))
        return replace(missed, owner=None, margins=()).enter("open", m)

    def skip(self, m: Moment) -> Self:
        return self._next_question(m)

    @property
    def due(self) -> None:
        return None  # the horn only sounds: the verdict waits for people

    def resume(self, m: Moment) -> Self:
        if self.phase != OVER and self._reached_target(m):  # by a correction
            return self.finish(m)
        return super().resume(m)

    def announce(self, m: Moment) -> None:
        if self.phase == "answer":
            m.speak(m.name(self.owner or ""))
            if (left := self.left(m)) is not None:
                m.sound("horn", left)
        elif m.resuming or not self.out:
            m.say("Question {n}", n=self.turn)

    def screen(self, look: Look) -> Screen:
        title = look.tr("Question {n}", n=self.turn)
        if self.phase == "open":
            return Screen(title=title, rows=self.score_rows(look), yes=look.tr("Next question"))
        return Screen(
            title="" if self.margins else title,
            text=look.name(self.owner or ""),
            rows=tuple(Row(look.name(rival.button), rival.told(look)) for rival in self.margins),
            clock=self.clock(look),
            yes=look.tr("Right"),
            no=look.tr("Wrong"),
        )

    def lamps(self, look: Look) -> Iterable[str]:
        return self.side_of(self.owner) or self.still_in()

    def _reached_target(self, m: Moment) -> bool:
        return 0 < m.settings[TARGET] <= max(self.scores)

    def _next_question(self, m: Moment) -> Self:
        return replace(self, turn=self.turn + 1, owner=None, out=(), margins=()).enter("open", m)
