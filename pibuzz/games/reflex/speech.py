"""What the box says in Reflex. It keeps quiet while people wait for the lightning."""

from pibuzz.core.cues import Say
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.pace import time_spoken, time_to_say
from pibuzz.core.kit.score_news import GENERAL_PRAISE, announce_sudden_death
from pibuzz.core.kit.scoreboard import say_standings
from pibuzz.core.text import Text, phrase
from pibuzz.core.units import MS
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.state import Cue, ReflexState

STANDINGS_EVERY = 4  # rounds
A_WHISKER = 5  # milliseconds
QUICK = 600  # milliseconds: a slower winner is praised, but not for speed
_MOST_NAMED = 2
_AFTER_AN_EXAMPLE = 1_200 * MS

_READY = (
    *(phrase("Ready?"), phrase("Get set."), phrase("Here comes another.")),
    *(phrase("Not a sound now."), phrase("Eyes open, ears open."), phrase("And again.")),
)
_PRAISE = (*GENERAL_PRAISE, phrase("What speed, {names}!"), phrase("Quick hands, {names}!"))
_SLOW_PRAISE = GENERAL_PRAISE[1:]  # with another first wording, it takes turns of its own
_WHISKER = (phrase("Just ahead of {name}!"), phrase("So close, {name}!"))
_EARLY = (
    *(phrase("Too early, {names}!"), phrase("Not so fast, {names}!")),
    phrase("Patience, {names}!"),
)
_FOOLED = {
    house.DUCK: phrase("That was the duck, {names}!"),
    house.CAT: phrase("That was the cat, {names}!"),
    house.FROG: phrase("That was the frog, {names}!"),
}
_MANY_EARLY = (phrase("{n} false starts!"), phrase("{n} of you could not wait!"))


def guide(format: str, ctx: Context) -> Guide:
    idea = Text("Wait for the lightning, then slap as fast as you can.")
    example = [Text("Here is the lightning.")]
    warning = Text("Never slap before it comes.")
    if ctx.settings[house.DECOYS]:
        warning = Text("Never slap before it, or for an animal.")
        example.append(Text("And here is an animal. It's a trap!"))
    scoring = [Text("The quicker you are, the more points you score.")]
    scoring.append(Text("A false start costs a point."))
    if house.RULEBOOK.format(format).in_teams:
        scoring.append(Text("Everyone slaps, and a team scores its average."))
    rules = (Text("Keep your hand just above your button."),)
    return Guide((idea, warning), tuple(example), rules, tuple(scoring))


def demonstrate(game: ReflexState, ctx: StepContext) -> tuple[Cue, ...]:
    """Gives the idea. Each line of the example is followed by its cue, just as it comes in play."""
    taught = guide(game.format, ctx)
    ctx.explain(taught._replace(example=()))
    after, cues = time_spoken(ctx), list[Cue]()
    for line, figure in zip(taught.example, (house.LIGHTNING, house.DUCK), strict=False):
        ctx.cues.items.append(say := Say(ctx.words.line(line), after, example=len(cues) + 1))
        cues.append(Cue(ctx.now + after + time_to_say(say.text), figure))
        after = cues[-1].at - ctx.now + _AFTER_AN_EXAMPLE
    return tuple(cues)


def announce(game: ReflexState, ctx: StepContext) -> None:
    if game.phase == house.INTRO:
        _introduce(game, ctx)
    elif game.phase == house.IDLE and not ctx.a_phone_waits:
        ctx.say("Nobody slapped, so I'll wait. Slap to go on.")


def _introduce(game: ReflexState, ctx: StepContext) -> None:
    taught = guide(game.format, ctx)
    if not game.warned and game.mixes_phones_and_buttons(ctx):
        ctx.say("Buttons are a little quicker than phones, so this is not quite fair.")
    if game.record and not (game.draws or game.practice):
        ctx.say("The time to beat tonight: {time}.", time=house.in_milliseconds(game.record))
    if ctx.teach("hands"):
        ctx.speak_all(taught.rules)
    elif game.turn > 1 and ctx.teach("scoring"):
        ctx.speak_all(taught.scoring)
    elif game.turn > 1 and ctx.teach("pace"):
        ctx.say("To go faster between rounds, press yes.")
    if game.sudden_death:
        announce_sudden_death(game, ctx)
    elif game.turn % STANDINGS_EVERY == 1 and game.turn > 1 and len(game.sides) > 1:
        say_standings(game, ctx)
    elif game.turn == ctx.settings[house.ROUNDS] > 1:
        ctx.say("Last round!")
    if ctx.terse or ctx.resuming or game.turn == 1 or time_spoken(ctx):
        ctx.say(_READY[0])
    else:
        ctx.say_one_of(_READY[1:])


def tell_the_times(before: ReflexState, game: ReflexState, ctx: StepContext) -> None:
    """The best time, and at most one remark on it. Then the false starts."""
    is_a_record = bool(before.record and game.record and game.record < before.record)
    ctx.sound(house.RECORD if is_a_record else tones.WIN if game.times else tones.MISS)
    if game.times:
        _say_the_best(game, is_a_record, ctx)
    if game.early and not (ctx.terse and game.times):
        _say_the_false_starts(game, ctx)


def _say_the_best(game: ReflexState, is_a_record: bool, ctx: StepContext) -> None:
    names, (best, *others) = ctx.own_names(game.quickest), game.times
    if len(game.slaps) > 1:
        fitting = _PRAISE if best <= QUICK else _SLOW_PRAISE
        ctx.speak(names if ctx.terse else ctx.one_of(fitting, names=names))
    ctx.speak(house.in_milliseconds(best))
    if is_a_record:
        ctx.say("A new record!")
    elif others and 0 < others[0] - best <= A_WHISKER and not (ctx.terse or game.early):
        ctx.say_one_of(_WHISKER, name=ctx.name(game.timed[1].player))


def _say_the_false_starts(game: ReflexState, ctx: StepContext) -> None:
    (fault, *others), early = {slap.fault for slap in game.slaps if slap.is_false}, game.early
    if len(early) == len(game.slaps) > 1:
        ctx.say("Nobody waited for the lightning!")
    elif len(early) > _MOST_NAMED:
        ctx.say_one_of(_MANY_EARLY, n=len(early))
    elif fault in _FOOLED and not others:
        ctx.say(_FOOLED[fault], names=ctx.own_names(early))
    else:
        ctx.say_one_of(_EARLY, names=ctx.own_names(early))
