"""A plain lockout buzzer, for any other game: open -> answer -> open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from pibuzz.core import tones, validators
from pibuzz.core.buttons import NO, YES
from pibuzz.core.context import Context, DrawContext, StepContext
from pibuzz.core.display import Row, Screen
from pibuzz.core.game import Game, Margin
from pibuzz.core.prompt import Answer
from pibuzz.core.rulebook import Format, Rulebook, SavedFields
from pibuzz.core.rulings import Ruling
from pibuzz.core.scoreboard import score_line, score_rows
from pibuzz.core.settings import Dial, Setting, in_points, in_seconds
from pibuzz.core.units import SECOND, seconds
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


VERDICT = Ruling("verdict", phrase("the verdict on {name}"))
SKIP = Ruling("skip", phrase("skipping the question"))
RUNNERS_UP = 5 * SECOND  # a later slap was no part of the race


def _to_format_2(old: SavedFields) -> SavedFields:
    return {key: value for key, value in old.items() if key != "themes_played"}


@dataclass(frozen=True, kw_only=True)
class Quiz(Game):
    rulebook = Rulebook(
        name="quiz",
        title=phrase("Quiz"),
        picture="bell",
        formats=(Format("solo", phrase("Solo"), phrase("Everyone plays alone."), range(2, 10)),),
        phases=("open", "answer"),
        between_turns=("open",),
        racing=("open",),
        house_rules=(RIGHT, WRONG, ANSWER_SECONDS, TARGET),
        rulings=(VERDICT, SKIP),
        migrations={2: _to_format_2},
        how_to_play=(
            phrase("Someone asks a question. The first to slap answers it."),
            phrase("Press yes if they are right. Press no, and the others may try."),
            phrase("If nobody knows, press yes for the next question."),
            phrase("The game ends at the target score, or from the menu."),
        ),
    )

    def begin(self, ctx: StepContext) -> Self:
        return self.enter("open", ctx)

    def answers(self, ctx: DrawContext) -> Mapping[str, Answer[Self]]:
        if self.phase == "open":
            slaps = {button: Answer("", partial(self._claim, button)) for button in self.still_in}
            return {**slaps, YES: Answer(ctx.tr("Next question"), self._skip)}
        timed = (self.owner, *(rival.button for rival in self.margins))
        rivals = self.still_in if ctx.before(self.since + RUNNERS_UP) else ()
        return {
            **{b: Answer("", partial(self._note_rival, b)) for b in rivals if b not in timed},
            YES: Answer(ctx.tr("Right"), partial(self._judge, True)),
            NO: Answer(ctx.tr("Wrong"), partial(self._judge, False)),
        }

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        return {"skip": Answer(ctx.tr("Skip this question"), self._skip)}

    @property
    def due(self) -> None:
        return None  # the horn only sounds: the verdict waits for people

    def catch_up(self, ctx: StepContext) -> Self | None:
        if self._reached_target(ctx):
            return self.finish(ctx)
        return self._next_question(ctx) if self.phase == "open" and not self.still_in else None

    def announce(self, ctx: StepContext) -> None:
        if self.phase == "answer":
            ctx.speak(ctx.name(self.owner or ""))
            if (left := self.left(ctx)) is not None:
                ctx.sound(tones.HORN, left)
        elif ctx.resuming or not self.out:
            ctx.say("Question {n}", n=self.turn)

    def screen(self, ctx: DrawContext) -> Screen:
        title = ctx.tr("Question {n}", n=self.turn)
        if self.phase == "open":
            return Screen(title=title, rows=score_rows(self, ctx))
        return Screen(
            title="" if self.margins else title,
            text=ctx.name(self.owner or ""),
            rows=tuple(Row(ctx.name(rival.button), rival.told(ctx)) for rival in self.margins),
            clock=self.clock(ctx),
        )

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        return self.team_of(self.owner) or self.still_in

    def _claim(self, button: str, ctx: StepContext) -> Self:
        ctx.hush()
        ctx.chirp(button)
        time_allowed = seconds(ctx.settings[ANSWER_SECONDS])
        return replace(self, owner=button).enter("answer", ctx, time_allowed)

    def _note_rival(self, button: str, ctx: StepContext) -> Self:
        return replace(self, margins=(*self.margins, Margin(button, self.elapsed(ctx))))

    def _judge(self, right: bool, ctx: StepContext) -> Self:
        ctx.rule(VERDICT)
        scored = self.awarded(self.owner, ctx.settings[RIGHT if right else WRONG])
        if scored._reached_target(ctx):
            return scored.finish(ctx)
        player = self.team_of(self.owner)
        missed = scored.put_out(player)
        ctx.sound(tones.WIN if right else tones.REOPEN if missed.still_in else tones.MISS)
        if right or scored.scores != self.scores:
            ctx.speak(score_line(scored.side_of(self.owner), ctx))
        if right or not missed.still_in:
            return scored._next_question(ctx)
        ctx.speak(ctx.trn("{names} is out.", "{names} are out.", 1, names=ctx.names(player)))
        return replace(missed, owner=None, margins=()).enter("open", ctx)

    def _skip(self, ctx: StepContext) -> Self:
        ctx.rule(SKIP)
        return self._next_question(ctx)

    def _reached_target(self, ctx: StepContext) -> bool:
        return 0 < ctx.settings[TARGET] <= max(self.scores)

    def _next_question(self, ctx: StepContext) -> Self:
        return replace(self, turn=self.turn + 1, owner=None, out=(), margins=()).enter("open", ctx)
