"""Reads a question aloud, one step at a time, and knows how long each step lasts.

A text that would run over the time that it is allowed is said faster.
"""

from dataclasses import replace

from pibuzz.core.cues import EXCERPT, Say
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.pace import time_spoken, time_to_say
from pibuzz.core.questions import CHOICE, NUMBER, TRUTH
from pibuzz.core.text import Text, Wording, phrase
from pibuzz.core.units import MS, SECOND, seconds
from pibuzz.games.show import rulebook as house
from pibuzz.games.show.state import LETTERS, TEXT, AnyShow, ShowState

SLOT = 2_500 * MS  # for each choice, when they come up in turn
BEFORE_THE_SLOTS = 1 * SECOND
MUSIC_BEFORE_CHOICES = 12 * SECOND
TO_WAKE_A_PHONE = 5 * SECOND  # once everyone else has answered
FITS_A_SLOT = 24  # characters
# A Buzz! pad's, from the top.
COLOURS = (Text("Blue"), Text("Orange"), Text("Green"), Text("Yellow"))
_A_LABEL = 500 * MS
_SLAP_NOW = (
    *(phrase("Slap on yours!"), phrase("Over to you!")),
    *(phrase("Take your pick!"), phrase("Which is it?")),
)


def recite(text: str, game: ShowState, ctx: StepContext) -> None:
    ctx.cues.items.append(_of_the_set(text, game, ctx))


def _of_the_set(text: str, game: ShowState, ctx: Context) -> Say:
    """From its own recording, if it has one."""
    recording = game.question_set(ctx).recordings.get(text)
    return Say((text,), within=time_to_say(text), language=game.language, recording=recording)


def wording(game: ShowState) -> Wording:
    if game.question.text:
        return game.question.text
    return Text("What is this music?") if game.question.sound else Text("What is in the picture?")


def label(place: int, game: ShowState, ctx: Context) -> Wording:
    return COLOURS[place] if game.uses_colours(ctx) else LETTERS[place]


def following(game: ShowState, ctx: Context) -> int | None:
    """The next step, if there is one."""
    if game.step == TEXT and game.question.kind == TRUTH and not game.uses_colours(ctx):
        return game.wait_step
    last = game.wait_step + len(game.question.choices) * game.in_turn
    return game.step + 1 if game.step < last else None


def at_step(game: AnyShow, step: int, ctx: StepContext) -> AnyShow:
    """Says that step, and sets its clock."""
    game, question, clock = replace(game, step=step), game.question, 0
    if step == TEXT:
        lasting = _read_the_text(game, ctx)
    elif game.being_read is not None:
        if game.being_read == 0 and question.sound:
            ctx.hush()
        ctx.squeeze(label(game.being_read, game, ctx), _A_LABEL)
        recite(question.choices[game.being_read], game, ctx)
        lasting = time_spoken(ctx)
    elif game.up is not None:
        _call_a_choice(game.up, game, ctx)
        lasting = SLOT
    elif game.in_turn:
        ctx.say_one_of(_SLAP_NOW)
        clock = question.seconds * SECOND
        lasting = clock or time_spoken(ctx) + BEFORE_THE_SLOTS
    else:
        clock = game.left(ctx) or _time_to_think(game, ctx)
        lasting = clock = min(clock, TO_WAKE_A_PHONE) if game.waits_on_dead_phones(ctx) else clock
        for left in range(1, min(4, clock // SECOND)) if not question.sound else ():
            ctx.sound(tones.TICK, clock - left * SECOND)
    end = ctx.now + lasting
    return replace(game, next_at=end, deadline=end if clock else None, span=clock)


def _read_the_text(game: ShowState, ctx: StepContext) -> int:
    question = game.question
    if question.kind == TRUTH:
        ctx.say("True or false?")
    if question.text:
        recite(question.text, game, ctx)
    else:
        ctx.speak(wording(game))
    if question.sound:
        ctx.cues.items.append(Say((), recording=question.sound))
    listening = bool(question.sound) and question.kind in (CHOICE, TRUTH)
    return time_spoken(ctx) + MUSIC_BEFORE_CHOICES * listening


def _call_a_choice(place: int, game: ShowState, ctx: StepContext) -> None:
    choice = game.question.choices[place]
    ctx.sound(tones.TICK)
    if len(choice) > FITS_A_SLOT:
        ctx.beat(label(place, game, ctx), 0)
    else:
        ctx.cues.items.append(replace(_of_the_set(choice, game, ctx), on_beat=True, within=SLOT))


def _time_to_think(game: ShowState, ctx: Context) -> int:
    question, usual = game.question, seconds(ctx.settings[house.SECONDS])
    if question.seconds:
        return question.seconds * SECOND
    if question.sound and not question.choices:
        return max(usual, EXCERPT)
    return 2 * usual if question.kind == NUMBER else usual
