"""The transitions of the show.

pick -> intro -> open -> answer (-> verdict) -> reveal -> intro
              -> choosing or guessing        ->

With a host to judge, a wrong answer opens the question again. With none, the box tells the answer,
so there is one try, and the table gives the verdict.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.answer_sheet import Asked, Given
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.pace import time_spoken
from pibuzz.core.kit.prompt import COLOUR_MOVES, Answer, Answers, Move
from pibuzz.core.kit.rulebook import SKIP_ACTION, VERDICT, Ruling
from pibuzz.core.questions import NUMBER, OPEN, Media, number_in
from pibuzz.core.settings import QUESTION_SET, Setting
from pibuzz.core.text import Refused, Text
from pibuzz.core.units import MS, SECOND, seconds
from pibuzz.games.show import dealing, marking, pages, reading, screens, speech
from pibuzz.games.show import rulebook as house
from pibuzz.games.show.state import TEXT, ShowState

TO_SPEAK = 1_500 * MS  # any sooner after a slap, a press is no wish to hear the answer
TOO_HASTY = 700 * MS  # a verdict this early was meant for what the box asked before
TO_LOOK = 3 * SECOND  # at the answer, once it has been said
SILENT_QUESTIONS = 2  # after so many in a row, the table may have walked off


@dataclass(frozen=True, kw_only=True)
class Show(ShowState):
    screen = screens.screen

    @classmethod
    def guide(cls, format: str, ctx: Context) -> Guide:
        return speech.guide(format, ctx)

    def begin(self, ctx: StepContext) -> Self:
        if self.practice:  # on the built-in set, so that it spoils none of the host's own
            return replace(self, length=1)._deal(ctx)
        wanted = ctx.settings[QUESTION_SET]
        return self._offer(wanted, ctx) if wanted in ctx.library.set_names else self._lost(ctx)

    def answers(self, ctx: DrawContext) -> Answers[Self]:
        match self.phase:
            case house.PICK:
                play, following = (
                    Answer(Text("Play"), self._play),
                    Answer(Text("Next"), self._browse),
                )
                return {YES: play, NO: following}
            case house.INTRO:
                return {YES: Answer(Text("Go"), self._ask)}
            case house.REVEAL:
                return {YES: Answer(Text("Next"), self._next_question)}
            case house.TABLE_VERDICT:
                return self._verdicts(VERDICT)
            case house.ANSWER if self.has_a_judge(ctx):
                return {**self.rival_slaps(ctx), **self._verdicts(house.JUDGED)}
            case house.ANSWER:
                if ctx.before(self.since + TO_SPEAK):
                    return self.rival_slaps(ctx)
                slap, tell = Answer("", self._tell), Answer(Text("Answer"), self._tell)
                return {**self.rival_slaps(ctx), self.owner or "": slap, YES: tell}
        answers = self._ways_to_answer()
        if self.step == self.wait_step and self.deadline is not None:
            answers[YES] = Answer(Text("Go") if self.in_turn else Text("Answer"), self.expire)
        return answers

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        if self.phase in (house.PICK, house.REVEAL):
            return {}
        return {SKIP_ACTION: Answer(Text("Skip this question"), self._skip)}

    def announce(self, ctx: StepContext) -> None:
        match self.phase:
            case house.PICK:
                speech.offer_a_set(self, ctx)
            case house.INTRO:
                speech.introduce(self, ctx)
            case house.ANSWER:
                speech.call_on(self, ctx)
            case house.TABLE_VERDICT:
                speech.ask_the_table(self, ctx)
            case house.REVEAL if ctx.resuming:
                speech.tell_the_answer(self, ctx)

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        match self.phase:
            case house.BUZZING:
                return self.still_in
            case house.CHOOSING | house.GUESSING if self.up is not None or not self.in_turn:
                return self.yet_to_answer
            case house.REVEAL:
                return self.scorers
        return filter(None, [self.owner])

    def expire(self, ctx: StepContext) -> Self:
        if self.phase == house.INTRO:
            return self._ask(ctx)
        if self.phase == house.ANSWER:
            return self._tell(ctx)
        if self.phase == house.REVEAL:
            return self._wait_or_go_on(ctx)
        step = reading.following(self, ctx)
        return self._close(ctx) if step is None else reading.at_step(self, step, ctx)

    def catch_up(self, ctx: StepContext) -> Self | None:
        if self.phase in (house.INTRO, *house.ASKING) and self.is_spent:
            ctx.say("You have heard that answer, so that question does not count.")
            return self._deal(ctx)
        return self._close(ctx) if self.phase in house.ASKING and not self.yet_to_answer else None

    def resume(self, ctx: StepContext) -> Self:
        game = self.with_only_the_tied() if self.phase == house.INTRO else self
        if not game.over and (moved_on := game.catch_up(ctx)):
            return moved_on
        ctx.resuming = True
        if game.phase in house.ASKING:
            return replace(game, interrupted=True)._ask(ctx)
        if game.phase == house.INTRO:
            return game._introduce(ctx)
        game = game.go_on(game.left(ctx), ctx)
        if game.phase == house.REVEAL:
            return game._for_as_long_as_it_speaks(ctx, TO_LOOK)
        return replace(game, next_at=game.deadline)

    def rewound_from(self, present: Self) -> Self:
        return replace(self, told=present.told)

    redone_from = rewound_from

    def replanned(self, rule: Setting[Any], ctx: StepContext) -> Self | None:
        if self.phase != house.PICK:
            return None
        ctx.hush()
        return self.begin(ctx) if rule is QUESTION_SET else replace(self)

    def play_off(self, ctx: StepContext) -> Self:
        return replace(self, sudden_death=True, turn=self.turn + 1)._deal(ctx)

    def shown_to(self, players: Collection[str], paused: bool = False) -> dict[str, object]:
        return pages.shown_to(self, players, paused)

    def shown_to_the_judge(self, ctx: Context) -> str:
        is_judging = self.phase == house.ANSWER and self.has_a_judge(ctx)
        return " / ".join((self.question.answer, *self.question.also_right)) if is_judging else ""

    @property
    def picture(self) -> Media | None:
        """From the title card on, so that a slow Pi has scaled it by the time that it is shown."""
        return None if self.phase == house.PICK or self.over else self.question.picture

    # Choosing a set, and a question.

    def _offer(self, name: str, ctx: StepContext) -> Self:
        return replace(self, set_name=name, language="", next_at=None).enter(house.PICK, ctx)

    def _lost(self, ctx: StepContext) -> Self:
        ctx.say("I cannot find those questions.")
        return self._offer("", ctx)

    def _browse(self, ctx: StepContext) -> Self:
        names = ctx.library.set_names
        at = names.index(self.set_name) + 1 if self.set_name in names else 0
        return self._offer(names[at % len(names)], ctx)

    def _play(self, ctx: StepContext) -> Self:
        return dealing.planned(self, ctx)._deal(ctx)

    def _deal(self, ctx: StepContext) -> Self:
        game = replace(self, owner=None, out=(), margins=(), given=(), fastest=None)
        game = replace(game, step=TEXT, next_at=None, interrupted=False).with_only_the_tied()
        if game.set_name not in ctx.library.set_names:
            return game._lost(ctx)
        if dealt := dealing.with_a_question(game, ctx):
            return dealt._introduce(ctx)
        if game.phase == house.PICK and not game.dealt:
            ctx.say("These questions are pictures. They need the page, on a TV.")
            return game._browse(ctx)
        return replace(game, turn=max(1, game.turn - 1)).finish(ctx)

    def _introduce(self, ctx: StepContext) -> Self:
        return (
            self._as_people_are_seated(ctx).enter(house.INTRO, ctx)._for_as_long_as_it_speaks(ctx)
        )

    def _as_people_are_seated(self, ctx: Context) -> Self:
        at_once = dealing.all_among(self, {*ctx.on_phones, *ctx.on_pads}, ctx)
        return replace(self, in_turn=bool(self.question.choices) and not at_once)

    def _for_as_long_as_it_speaks(self, ctx: StepContext, more: int = 0) -> Self:
        return replace(self, next_at=ctx.now + time_spoken(ctx) + more)

    def _skip(self, ctx: StepContext) -> Self:
        ctx.rule(house.SKIP)
        return self._deal(ctx)

    # Asking it.

    def _ask(self, ctx: StepContext) -> Self:
        phase = {OPEN: house.BUZZING, NUMBER: house.GUESSING}.get(
            self.question.kind, house.CHOOSING
        )
        game = replace(self, asked_at=ctx.now) if self.phase == house.INTRO else self
        game = game._as_people_are_seated(ctx).enter(phase, ctx)
        return reading.at_step(game, TEXT, ctx)

    def _ways_to_answer(self) -> Answers[Self]:
        waiting = self.yet_to_answer
        if self.phase == house.BUZZING:
            return {player: Answer("", partial(self._claim, player)) for player in self.still_in}
        if self.phase == house.GUESSING:
            return {Move(p, "guess"): Answer("", partial(self._guess, p)) for p in waiting}
        answers: Answers[Self] = {
            Move(player, COLOUR_MOVES[at]): Answer(choice, partial(self._choose, player, at))
            for player in waiting
            for at, choice in enumerate(self.question.choices)
        }
        if (up := self.up) is not None:
            answers |= {player: Answer("", partial(self._choose, player, up)) for player in waiting}
        return answers

    def _choose(self, player: str, place: int, ctx: StepContext) -> Self:
        if place < (self.up or 0):  # a phone gets no hindsight that a single button cannot have
            raise Refused("That choice has gone by.")
        return self._give(player, self.question.choices[place], ctx)

    def _guess(self, player: str, ctx: StepContext) -> Self:
        typed = re.sub(r"^(-?)(?=[.,])", r"\g<1>0", " ".join(map(str, ctx.details)).strip())
        if ctx.words.tr(".") == ".":  # where a point marks the decimals, commas part the thousands
            typed = re.sub(r"(?<=\d),(?=\d{3}(\D|$))", " ", typed)
        if number_in(typed) is None:
            raise Refused("Type a number, such as 1250 or 3.5.")
        return self._give(player, typed, ctx)

    def _give(self, player: str, said: str, ctx: StepContext) -> Self:
        game = replace(self, given=(*self.given, Given(player, said, ctx.now - self.asked_at)))
        if not game.yet_to_answer:
            return game._close(ctx)
        if game.step == game.wait_step and game.waits_on_dead_phones(ctx):
            ctx.cancel_scheduled()
            return reading.at_step(game, game.step, ctx)
        return game

    def _close(self, ctx: StepContext) -> Self:
        ctx.hush()
        if self.phase == house.BUZZING or not self.given:
            return self._reveal(self, ctx)
        ctx.rule(house.MARKING)
        is_a_race = ctx.settings[house.SPEED] and not (self.in_turn or self.interrupted)
        return marking.marked(self, is_a_race).with_run(None)._reveal(self, ctx)

    # An answer that is spoken.

    def _claim(self, player: str, ctx: StepContext) -> Self:
        ctx.hush()
        ctx.chirp(player)
        lasting = 0 if self.has_a_judge(ctx) else seconds(ctx.settings[house.ANSWER_SECONDS])
        given = (*self.given, Given(player, after=ctx.now - self.asked_at))
        game = replace(self, owner=player, given=given).enter(house.ANSWER, ctx, lasting)
        if lasting:  # the time to answer starts once the box has stopped talking
            game = replace(game, deadline=ctx.now + lasting + time_spoken(ctx))
        return replace(game, next_at=game.deadline, span=game.left(ctx) or 0)

    def _tell(self, ctx: StepContext) -> Self:
        ctx.hush()
        return replace(self._with_the_answer_told(), next_at=None).enter(house.TABLE_VERDICT, ctx)

    def _verdicts(self, ruling: Ruling) -> Answers[Self]:
        return {
            YES: Answer(Text("Right"), partial(self._judge, ruling, True)),
            NO: Answer(Text("Wrong"), partial(self._judge, ruling, False)),
        }

    def _judge(self, ruling: Ruling, right: bool, ctx: StepContext) -> Self:
        if ruling is VERDICT and self.elapsed(ctx) < TOO_HASTY:
            return self
        ctx.rule(ruling)
        points = self.question.points if right else ctx.settings[house.WRONG]
        given = (*self.given[:-1], replace(self.given[-1], right=right, points=points))
        game = replace(self.awarded(self.owner, points), given=given)
        if right:
            return game.with_run(self.owner)._reveal(self, ctx)
        game = game.put_out(self.team_of(self.owner))
        if game.is_spent or not game.still_in:
            return game.with_run(None)._reveal(self, ctx)
        speech.missed(game, ctx)
        return replace(game, owner=None, margins=())._ask(ctx)

    # After it.

    def _with_the_answer_told(self) -> Self:
        return self if self.is_spent else replace(self, told=(*self.told, self.question.key))

    def _reveal(self, before: Self, ctx: StepContext) -> Self:
        text = ctx.words.typed(reading.wording(self))
        asked = Asked(self.turn, text, self.question.answer, self.given)
        game = replace(self._with_the_answer_told(), log=(*self.log, asked), owner=None, margins=())
        game = game.enter(house.REVEAL, ctx)
        speech.reveal(before, game, ctx)
        return game._for_as_long_as_it_speaks(ctx, TO_LOOK)

    def _wait_or_go_on(self, ctx: StepContext) -> Self:
        """A running clock is never covered, so a phone that asks for a seat needs it to stop."""
        latest = self.log[-SILENT_QUESTIONS:]
        is_deserted = len(latest) == SILENT_QUESTIONS and not any(each.given for each in latest)
        if not (is_deserted or ctx.a_phone_waits):
            return self._next_question(ctx)
        if not ctx.a_phone_waits:
            ctx.say("Press yes to go on.")
        return replace(self, next_at=None)

    def _next_question(self, ctx: StepContext) -> Self:
        game = replace(self, next_at=None)
        if self.sudden_death or self.turn >= self.length:
            if not game.goes_to_sudden_death(self.sudden_death or ctx.settings[house.TIEBREAK]):
                return game.finish(ctx)
            game = replace(game, sudden_death=True)
        return replace(game, turn=self.turn + 1)._deal(ctx)
