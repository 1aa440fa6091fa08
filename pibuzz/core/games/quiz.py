"""A plain lockout buzzer, for any other game: open -> answer -> open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core import validators
from pibuzz.core.context import DrawContext, Ruling, StepContext
from pibuzz.core.display import Row, Screen
from pibuzz.core.game import OVER, Format, Game, Margin, Rulebook
from pibuzz.core.settings import Dial, Setting, in_points, in_seconds
from pibuzz.core.units import seconds
from pibuzz.core.words import phrase

RIGHT = Setting(
    "quiz.right",
    1,
    validators.whole(0, 1000),
    "Points for a right answer.",
    Dial(phrase("Right answer"), (1, 2, 3, 5, 10), in_points),
)
WRONG = Setting(
    "quiz.wrong",
    0,
    validators.whole(-1000, 1000),
    "Points for a wrong answer: -1 takes one away.",
    Dial(phrase("Wrong answer"), (0, -1, -2, -5), in_points),
)
ANSWER_SECONDS = Setting[float](
    "quiz.answer_seconds",
    0,
    validators.number(0, 3600),
    "A horn sounds this long after the slap. 0 for none.",
    Dial(phrase("Time to answer"), (0, 3, 5, 10, 20), in_seconds),
)
TARGET = Setting(
    "quiz.target",
    0,
    validators.whole(0, 100_000),
    "The score that ends the game. 0 to end it from the menu.",
    Dial(
        phrase("Game length"),
        (0, 5, 10, 15, 20, 50),
        lambda value, words: in_points(value, words) if value else words.tr("no limit"),
    ),
)


@dataclass(frozen=True, kw_only=True)
class Quiz(Game):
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

    def begin(self, ctx: StepContext) -> Self:
        return self.enter("open", ctx)

    def slap(self, button: str, ctx: StepContext) -> Self:
        if button in self.out or button == self.owner:
            return self
        if self.phase == "open":
            ctx.hush()
            ctx.chirp(button)
            time_allowed = seconds(ctx.settings[ANSWER_SECONDS])
            return replace(self, owner=button).enter("answer", ctx, time_allowed)
        if any(rival.button == button for rival in self.margins):
            return self
        return replace(self, margins=(*self.margins, Margin(button, self.elapsed(ctx))))

    def judge(self, yes: bool, ctx: StepContext) -> Self:
        if self.phase == "open":
            if not yes:
                return self
            ctx.rule(Ruling.SKIP)
            return self.skip(ctx)
        ctx.rule(Ruling.VERDICT)
        name = ctx.name(self.owner or "")
        scored = self.awarded(self.owner, ctx.settings[RIGHT if yes else WRONG])
        if scored._reached_target(ctx):
            return scored.finish(ctx)
        missed = scored.put_out(self.side_of(self.owner))
        ctx.sound("win" if yes else "reopen" if missed.still_in() else "miss")
        if yes or scored.scores != self.scores:
            total = scored.scores[self.buttons.index(self.owner or "")]
            ctx.speak(f"{name}, {in_points(total, ctx.words)}")
        if yes or not missed.still_in():
            return scored._next_question(ctx)
        ctx.speak(ctx.trn("{names} is out.", "{names} are out.", 1, names=name))
        return replace(missed, owner=None, margins=()).enter("open", ctx)

    def skip(self, ctx: StepContext) -> Self:
        return self._next_question(ctx)

    @property
    def due(self) -> None:
        return None  # the horn only sounds: the verdict waits for people

    def resume(self, ctx: StepContext) -> Self:
        if self.phase != OVER and self._reached_target(ctx):  # by a correction
            return self.finish(ctx)
        return super().resume(ctx)

    def announce(self, ctx: StepContext) -> None:
        if self.phase == "answer":
            ctx.speak(ctx.name(self.owner or ""))
            if (left := self.left(ctx)) is not None:
                ctx.sound("horn", left)
        elif ctx.resuming or not self.out:
            ctx.say("Question {n}", n=self.turn)

    def screen(self, ctx: DrawContext) -> Screen:
        title = ctx.tr("Question {n}", n=self.turn)
        if self.phase == "open":
            return Screen(title=title, rows=self.score_rows(ctx), yes=ctx.tr("Next question"))
        return Screen(
            title="" if self.margins else title,
            text=ctx.name(self.owner or ""),
            rows=tuple(Row(ctx.name(rival.button), rival.told(ctx)) for rival in self.margins),
            clock=self.clock(ctx),
            yes=ctx.tr("Right"),
            no=ctx.tr("Wrong"),
        )

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        return self.side_of(self.owner) or self.still_in()

    def _reached_target(self, ctx: StepContext) -> bool:
        return 0 < ctx.settings[TARGET] <= max(self.scores)

    def _next_question(self, ctx: StepContext) -> Self:
        return replace(self, turn=self.turn + 1, owner=None, out=(), margins=()).enter("open", ctx)
