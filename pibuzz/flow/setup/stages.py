"""From power-on to a game, with no keyboard: (resume ->) choose -> join -> format.

A whole evening goes from `join` to `plan`, then to `format` before each game, and then to `finale`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import LONGEST_LIST, DrawContext, StepContext
from pibuzz.core.kit.formats import Format
from pibuzz.core.kit.lineup import Lineup
from pibuzz.core.kit.prompt import Answer, Move, Prompt, holding
from pibuzz.core.kit.scoreboard import SMALL_TABLE, score_rows
from pibuzz.core.kit.screen import Row, Screen
from pibuzz.core.settings import PAGE, PHONE_BUZZERS
from pibuzz.core.text import Counted, Joined, Text
from pibuzz.core.units import MS
from pibuzz.flow.match import matches, practice, teaching
from pibuzz.flow.match.state import Match
from pibuzz.flow.people import identity, seating, teams
from pibuzz.flow.people.roster import can_buzz, same_players, with_match
from pibuzz.flow.people.state import Doubt
from pibuzz.flow.programme import finale, proposal, speech
from pibuzz.flow.programme.state import EVENING, Programme
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState, Setup
from pibuzz.games import GAMES

SIDE_LIT = 900 * MS
_PRACTICE = Text("Practice turn")


def prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    if state.match:
        return _resume_prompt(state, state.match, ctx)
    if state.stage == "choose":
        return _choose_prompt(state)
    return _join_prompt(state, ctx) if state.stage == "join" else format_prompt(state, ctx)


def to_choice(state: BoxState, ctx: StepContext, game: str = "") -> BoxState:
    """Or in a programme, on to whatever is next."""
    first = _on_offer(state)[0]
    setup = Setup(first, draft=Programme()) if game == EVENING else Setup(game or first)
    return enter(matches.shelved(state, ctx.now).having(setup), "choose", ctx)


def wake(state: BoxState, ctx: StepContext) -> BoxState:
    state = enter(state, state.stage, ctx)
    if state.stage == "choose" and EVENING in _on_offer(state) and not state.hardware.party:
        ctx.say("For a whole evening of games, press menu.")
    return state


def to_an_evening(state: BoxState, ctx: StepContext) -> BoxState:
    return enter(state.having(Setup(state.setup.game, draft=Programme())), "join", ctx)


def skip(state: BoxState, game: str, count: int, format: str, ctx: StepContext) -> BoxState:
    """Starts a game with no set-up, for a script."""
    joined = tuple(person.id for person in state.people.seated[:count])
    state = matches.shelved(state, ctx.now).having(Setup(game, joined=joined))
    formats = [each for each in state.rulebook.formats if count in each.players]
    chosen = state.rulebook.format(format) if format else _first_format(state, formats)
    return matches.start(teams.proposed(state, chosen), ctx)


def enter(state: BoxState, stage: str, ctx: StepContext) -> BoxState:
    ctx.hush()
    if state.programme:  # the table may have been at dinner since the last step
        state = proposal.with_the_time_counted(state, ctx.now)
    if (programme := state.programme) and stage != "resume":
        if not programme.ahead:
            return finale.at_step(state, state.setup.step, ctx)
        if proposal.is_stale(state):
            state = proposal.for_those_here(state, programme, ctx)
        stage = state.stage
    if stage == "join" and state.stage == "choose":
        state = with_joined(state, _eager(state))
    if stage in ("format", "plan") and not _is_enough(state):
        ctx.speak(_needed(state))
        return replace(state, setup=replace(state.setup, stage="join"), menu=None)
    if stage == "plan" and state.setup.draft:
        if state.stage != "plan":
            ctx.say("How long have you got?")
        state = proposal.drafted(state, state.setup.draft)
    formats = fitting(state)
    if stage == "format" and state.setup.format not in (each.name for each in formats):
        lacking = seating.without_a_phone(state, state.seats_of(state.setup.joined))
        if state.settings[PHONE_BUZZERS] and not lacking:
            formats = [each for each in formats if each.needs_page] or formats
        state = teams.proposed(state, _first_format(state, formats))
    state = replace(state, setup=replace(state.setup, stage=stage, since=ctx.now), menu=None)
    _announce(state, ctx.within(ctx.now, ctx.settings, state.setup.teams * (stage == "format")))
    return state


def go_on(state: BoxState, ctx: StepContext) -> BoxState:
    """Leaves the menu, for the game or for its set-up."""
    return matches.resume(state, ctx) if state.in_play else enter(state, state.stage, ctx)


def fitting(state: BoxState) -> list[Format]:
    """Those that the box itself proposes."""
    found = {each.name: each for each in state.rulebook.formats if fits(state, each)}
    return [found[name] for name in state.edition.offers(state.setup.game, found)]


def fits(state: BoxState, format: Format) -> bool:
    has_its_page = state.settings[PAGE] or not format.needs_page
    return has_its_page and len(state.setup.joined) in format.players


def following_format(state: BoxState) -> Format:
    formats = fitting(state)
    at = formats.index(state.chosen_format) + 1 if state.chosen_format in formats else 0
    return formats[at % len(formats)]


def with_joined(state: BoxState, players: Sequence[str]) -> BoxState:
    return state.having(replace(state.setup, joined=tuple(players), format="", teams=()))


def _on_offer(state: BoxState) -> list[str]:
    return state.edition.offers("games", (*GAMES, EVENING))


def _is_enough(state: BoxState) -> bool:
    if state.setup.draft or state.programme:
        return len(state.setup.joined) >= proposal.FEWEST
    return bool(fitting(state))


def _eager(state: BoxState) -> tuple[str, ...]:
    """Those of the last game first and in its order, even if their phones have gone to sleep."""
    phones, again = state.phones, state.seats_of(same_players(state))
    seats = dict.fromkeys((*again, *(seat for seat in PLAYERS if seat in phones.present)))
    return tuple(state.people.at(seat).id for seat in seats if seat in phones.eager)


def _first_format(state: BoxState, formats: list[Format]) -> Format:
    count = len(state.setup.joined)
    as_it_was = state.edition.proposed.get(state.setup.game, {})
    return max(formats, key=lambda f: (count in as_it_was.get(f.name, ()), count in f.first_with))


def _doubt(state: BoxState) -> Doubt | None:
    return next((doubt for doubt in state.evening.doubts if doubt.on_the_box), None)


def doubt_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt | None:
    if (doubt := _doubt(state)) is None:
        return None

    def settle(same: bool, step: StepContext) -> BoxState:
        return enter(identity.answered(state, doubt.seat, same, step), state.stage, step)

    yes, no = Answer(Text("Yes"), partial(settle, True)), Answer(Text("No"), partial(settle, False))
    return Prompt(Screen(text=identity.question(doubt, ctx)), {YES: yes, NO: no}, (doubt.seat,))


def _resume_prompt(state: BoxState, match: Match, ctx: DrawContext) -> BoxPrompt:
    def resume(step: StepContext) -> BoxState:
        seated = replace(match, game=match.game.without(*_without_a_buzzer(state)))
        return matches.resume(with_match(state, seated), step)

    def shelve(step: StepContext) -> BoxState:
        step.say("Game put aside. You can bring it back later.")
        if state.programme:  # it may be from another night
            return enter(matches.shelved(state, step.now), "resume", step)
        return to_choice(state, step)

    screen = Screen(
        title=Text("Resume {game}?", game=Text(state.rulebook.title)),
        rows=score_rows(match.game, ctx),
    )
    if missing := len(_without_a_buzzer(state)):
        told = Counted(
            "One player has no button here.", "{n} players have no button here.", missing
        )
        screen = replace(screen, rows=(), text=told)
    yes, no = Answer(Text("Resume"), resume), Answer(Text("New game"), shelve)
    return Prompt(screen, {YES: yes, NO: no})


def _without_a_buzzer(state: BoxState) -> list[str]:
    return [each for each in state.game.present if not can_buzz(state, each)] if state.game else []


def _choose_prompt(state: BoxState) -> BoxPrompt:
    names, offered = _on_offer(state), state.setup.on_offer
    at = names.index(offered) + 1 if offered in names else 0
    screen = Screen(
        title=Text("Choose a game"),
        corner=f"{at}/{len(names)}",
        picture="trophy" if state.setup.draft else state.rulebook.picture,
        text=Text(speech.TITLE if state.setup.draft else state.rulebook.title),
    )
    play = Answer(Text("Play"), partial(enter, state, "join"))
    following = partial(to_choice, state, game=names[at % len(names)])
    return Prompt(screen, {YES: play, NO: Answer(Text("Next"), following)})


def _join_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    def remove(player: str, step: StepContext) -> BoxState:
        step.hush()
        step.say("{name} leaves.", name=step.name(player))
        return with_joined(state, [each for each in joined if each != player])

    joined, enough = state.setup.joined, _is_enough(state)
    screen = Screen(
        title=Text("Who's playing?") if enough or not joined else _needed(state),
        text="" if joined else Text("Press your button to join"),
        rows=tuple(Row(ctx.name(player), "") for player in joined),
    )
    answers = joining(state, ())
    # With too few players, yes has no label, and only says how many are needed.
    propose = partial(enter, with_joined(state, joined), "plan" if state.setup.draft else "format")
    answers[YES] = Answer(Text("Ready") if enough else "", propose)
    if again := _with_same_players(state):
        answers[YES] = Answer(Text("Same players"), again)
    back = Answer(Text("Back"), partial(to_choice, state, game=state.setup.on_offer))
    answers[NO] = back
    for player in joined:
        if (seat := state.people.seats.get(player, "")) in state.phones.eager:
            answers[Move(seat, "rest")] = Answer(Text("Sit out"), partial(remove, player))
        if seat not in state.phones.eager or seat in state.phones.dropped:
            answers[NO] = Answer(Text("Remove"), partial(remove, player))
    return Prompt(screen, answers, state.seats_of(joined))


def _with_same_players(state: BoxState) -> Callable[[StepContext], BoxState] | None:
    again = with_joined(state, same_players(state))
    if state.setup.joined or not _is_enough(again):
        return None
    if state.setup.draft:
        return partial(enter, again, "plan")
    if len(formats := fitting(again)) == 1:
        return partial(matches.start, teams.as_before(again, formats[0]))
    return partial(enter, again, "format")


def joining(state: BoxState, but: Sequence[str]) -> BoxAnswers:
    def join(player: str, ctx: StepContext) -> BoxState:
        if not state.setup.joined or state.stage != "join":
            ctx.hush()
        ctx.chirp(player)
        ctx.speak(ctx.name(player))
        # Those who were put in with no press can still choose partners by the order of theirs.
        moves = state.people.seats[player] in state.phones.eager
        earlier = (each for each in state.setup.joined if not (moves and each == player))
        joined = tuple(dict.fromkeys((*earlier, player)))
        return state.having(replace(state.setup, stage="join", joined=joined))

    seated = state.people.seated
    return {each.seat: Answer("", partial(join, each.id)) for each in seated if each.id not in but}


def format_prompt(state: BoxState, ctx: DrawContext) -> BoxPrompt:
    def another(step: StepContext) -> BoxState:
        as_before = state.setup.joined == same_players(state)
        arrange = teams.as_before if as_before else teams.proposed
        return enter(arrange(state, following_format(state)), "format", step)

    sides, joined = state.setup.teams, state.setup.joined
    lit = sides[ctx.cycle(state.setup.since, SIDE_LIT, len(sides))]
    rows = tuple(Row(ctx.team(side.players), "", side == lit) for side in sides)
    screen = Screen(title=Text(state.chosen_format.title), rows=rows)
    if state.chosen_format.in_teams and len(sides) > LONGEST_LIST:  # a few at a time, to be legible
        at = sides.index(lit)
        screen = replace(screen, corner=f"{at + 1}/{len(sides)}", rows=rows[at - at % 3 :][:3])
    answers, is_new = joining(state, joined), teaching.is_teaching(teaching.at_the_start(state))
    for seat in state.seats_of(joined):
        if state.chosen_format.in_teams:
            answers[seat] = Answer("", partial(_tell_the_team, state, state.people.at(seat).id))
        answers[holding(seat)] = Answer("", partial(practice.begin, state))
        if is_new:
            answers[Move(seat, "practice")] = replace(answers[holding(seat)], label=_PRACTICE)
    answers[YES] = Answer(Text("Start"), partial(matches.start, state))
    if len(fitting(state)) > 1:
        answers[NO] = Answer(Text("Another"), another)
    return Prompt(screen, answers, state.seats_of(lit.players))


def _tell_the_team(state: BoxState, player: str, ctx: StepContext) -> BoxState:
    team = Lineup(sides=state.setup.teams).team_of(player)
    ctx.hush()
    ctx.speak(Joined(ctx.name(player), ctx.names(team), by=": "))
    return state


def _needed(state: BoxState) -> Text:
    fewest = min(min(each.players) for each in state.rulebook.formats)
    fewest = proposal.FEWEST if state.setup.draft or state.programme else fewest
    if fewest == 1:
        return Text("Press your button to join.")
    return Text("At least {n} players", n=fewest)


def _announce(state: BoxState, ctx: StepContext) -> None:
    advice = "" if state.setup.draft else state.rulebook.join_advice
    match state.stage:
        case _ if doubt := _doubt(state):
            ctx.speak(identity.question(doubt, ctx))
            ctx.say("Press yes or no.")
        case "resume" if not state.match:
            ctx.say("The evening is not over.")
            ctx.say("Yes to resume it. No for a new game.")
        case "resume":
            ctx.say("There is an unfinished game of {game}.", game=Text(state.rulebook.title))
            if lacking := _without_a_buzzer(state):
                ctx.speak(
                    Counted(
                        "{names} has no button on this box, and will sit out.",
                        "{names} have no buttons on this box, and will sit out.",
                        len(lacking),
                        names=ctx.names(lacking),
                    )
                )
            ctx.say("Yes to resume it. No for a new game.")
        case "choose" if state.setup.draft:
            ctx.say("A whole evening: I choose the games, and keep one ranking.")
            ctx.say("Yes to play. No for another game.")
        case "plan" if state.setup.draft:
            speech.propose(state.setup.draft, ctx)
        case "choose":
            ctx.say(state.rulebook.title)
            ctx.say("Yes to play. No for another game.")
        case "join" if state.programme:
            ctx.speak(_needed(state))
            ctx.say("Press your button to join.")
        case "join" if _with_same_players(state):
            ctx.say("Yes for the same players. Or each press your button to join.")
        case "join" if state.phones.eager and state.setup.joined:
            ctx.say("Scan the code to join.")
            if advice:
                ctx.say("To be partners, slap one after the other.")
            ctx.say("Then press yes.")
        case "join":
            ctx.say("Press your button to join.")
            if advice:
                ctx.say(advice)
            ctx.say("Then press yes.")
        case "format":
            _announce_the_format(state, ctx)


def _announce_the_format(state: BoxState, ctx: StepContext) -> None:
    proposed, sides = state.chosen_format, state.setup.teams
    if state.programme:
        speech.call_the_game(state.programme, ctx)
    ctx.say(proposed.explanation)
    # An evening's teams are new to everyone, and a table with no phones has no other way to know.
    in_full = state.programme and not proposal.table(state, state.setup.joined).all_on_phones
    if proposed.in_teams and in_full:
        ctx.speak_all(speech.each_name(side.players, ctx) for side in sides)
    elif proposed.in_teams and len(sides) > LONGEST_LIST:
        ctx.say("{n} teams.", n=len(sides))
    elif proposed.in_teams:
        ctx.speak_all(ctx.names(side.players) for side in sides)
    if proposed.in_teams and len(state.setup.joined) > SMALL_TABLE:
        ctx.say("Press your button to hear your team.")
    lacking = seating.without_a_phone(state, state.seats_of(state.setup.joined))
    if proposed.needs_page and lacking:
        ctx.say("No phone yet for {names}.", names=ctx.names(ctx.people.at(s).id for s in lacking))
    if state.programme:
        ctx.say("Yes to start. No for another game.")
    elif len(fitting(state)) > 1:
        ctx.say("Yes to start. No to play another way.")
    else:
        ctx.say("Yes to start.")
    if not teaching.is_teaching(teaching.at_the_start(state)):
        return
    if any(seat in ctx.on_phones for seat in state.seats_of(state.setup.joined)):
        ctx.say("For a practice turn, use your phone.")
    else:
        ctx.say("For a practice turn, hold your button down.")
