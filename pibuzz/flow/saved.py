"""What outlives a power cut."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.context import StepContext
from pibuzz.core.names.people import People, newcomer
from pibuzz.core.names.spelling import same_name
from pibuzz.core.settings import NAMES, SAY_AS, Settings
from pibuzz.core.text import Text
from pibuzz.flow import repeats
from pibuzz.flow.editions import NEWEST, Edition
from pibuzz.flow.match import matches
from pibuzz.flow.match.state import Match, Play, shelf
from pibuzz.flow.people.adoption import adopted
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.people.state import Doubt, Evening, Phones, Roster
from pibuzz.flow.setup import stages
from pibuzz.flow.state import BoxState, Hardware, Setup, Speech
from pibuzz.games import GAMES, HOUSE_RULES


@dataclass(frozen=True)
class Saved:
    match: Match | None = None  # if it is unfinished
    played: tuple[str, ...] = ()
    seats: Mapping[str, str] = field(default_factory=dict)
    shelved: tuple[Match, ...] = ()
    roster: Roster = field(default_factory=Roster)
    taught: tuple[str, ...] = ()
    practising: bool = False
    people: People = field(default_factory=People)
    doubts: tuple[Doubt, ...] = ()


def saved_from(state: BoxState) -> Saved:
    play, evening = state.play, state.evening
    match = play.parked or state.unfinished  # a practice turn is not kept
    return Saved(
        *(match, play.played, state.phones.keys, play.shelved, evening.roster),
        *(state.speech.taught, play.practising, evening.people, evening.doubts),
    )


def worth_saving(before: BoxState, after: BoxState) -> bool:
    return (
        before.play is not after.play
        or before.evening is not after.evening
        or before.settings is not after.settings
        or before.phones.keys is not after.phones.keys
        or before.speech.taught != after.speech.taught
    )


def boot(
    settings: Settings,
    seed: int,
    run: str,
    saved: Saved,
    wired: tuple[str, ...] = PLAYERS,
    minds_phones: bool = False,
    edition: Edition = NEWEST,
) -> BoxState:
    saved = made_whole(saved, settings, run)
    state = BoxState(
        settings=settings,
        settings_at_start=settings,
        seed=seed,
        run=run,
        edition=edition,
        setup=Setup(edition.offers("games", GAMES)[0]),
        evening=Evening(saved.people, saved.roster, saved.doubts),
        play=Play(practising=saved.practising, shelved=saved.shelved, played=saved.played),
        phones=Phones(saved.seats, frozenset() if minds_phones else None),
        hardware=Hardware(wired),
        speech=Speech(taught=saved.taught),
    )
    if saved.match:
        return matches.offered(state, saved.match)
    return state.having(replace(state.setup, stage="resume")) if state.programme else state


def merged(state: BoxState, saved: Saved, settings: Settings, ctx: StepContext) -> BoxState:
    """Adds saves that could not be read at the start. What has happened since then comes first."""
    saved = made_whole(saved, settings, f"{state.run}.late")
    at_start = state.settings_at_start.given
    changed = {key: new for key, new in state.settings.given.items() if new != at_start.get(key)}
    state = _with_people_of(replace(state, settings=settings.under(changed)), saved.people)
    ctx.settings, ctx.people = state.settings, state.people
    match, play, now = saved.match, state.play, state.roster
    played = (*(each for each in saved.played if each not in play.played), *play.played)
    roster = replace(
        now if now.players else saved.roster,
        wins=(*saved.roster.wins, *now.wins),
        feats={**saved.roster.feats, **now.feats},
        programme=now.programme or saved.roster.programme,
    )
    taught = tuple(dict.fromkeys((*saved.taught, *state.speech.taught)))
    state = state.having(
        replace(play, played=played, shelved=shelf(*play.shelved, *saved.shelved)),
        replace(state.evening, roster=roster),
        replace(state.speech, taught=taught),
        replace(state.phones, keys={**saved.seats, **state.phones.keys}),
    )
    if match is None:
        return state
    if state.phase == "choose":
        return stages.enter(repeats.deafened(matches.offered(state, match), ctx.now), "resume", ctx)
    state = state.having(replace(state.play, shelved=shelf(match, *state.play.shelved)))
    return state.noting(Text("I have found an unfinished game. You can bring it back."))


def made_whole(saved: Saved, settings: Settings, run: str) -> Saved:
    """With someone on each seat, a person for each id, and all of each match's rules."""
    # A match that was saved with no rules was being played with the defaults of its day.
    former = {rule.key: rule.formerly for rule in HOUSE_RULES if rule.formerly is not None}
    of_its_day = replace(settings, defaults=former)
    kept = [matches.with_its_own_rules(m, of_its_day) for m in (saved.match, *saved.shelved) if m]
    roster, people = saved.roster, on_every_seat(saved.people, settings, run)
    players = [*roster.players, *roster.achievers]
    players += (player for side in roster.teams for player in side.players)
    players += (player for match in kept for player in match.game.players)
    people, ids = adopted(people, players, kept, saved.match)
    kept, roster = recast((kept, roster), ids) if ids else (kept, roster)
    known = {*people.by_id, *PLAYERS, ""}
    doubts = tuple(d for d in saved.doubts if {d.seat, d.about.id, d.lender} <= known)
    saved = replace(saved, match=kept.pop(0) if saved.match else None, shelved=tuple(kept))
    return replace(saved, roster=roster, people=people, doubts=doubts)


def on_every_seat(people: People, settings: Settings, run: str) -> People:
    """A seat that has nobody gets the person whom the settings name."""
    known = {person.seat: person for person in people.seated}
    seated = (
        known.get(seat)
        or replace(newcomer(seat, run), name=settings[NAMES[seat]], say_as=settings[SAY_AS[seat]])
        for seat in PLAYERS
    )
    return replace(people, seated=tuple(seated))


def _with_people_of(state: BoxState, saved: People) -> BoxState:
    """Whoever has played on a seat since the start is its saved person, unless the name is new."""
    settings, ids, arriving, others = state.settings, {}, [], list(saved.others)
    for person in saved.seated:
        if same_name(person.name, name := settings[NAMES[person.seat]]) or not person.name:
            ids[(holder := state.people.at(person.seat)).id] = person.id
            say_as, played = settings[SAY_AS[person.seat]], person.played or holder.played
            arriving.append(replace(person, name=name, say_as=say_as, played=played))
        else:
            others.append(person)
    people = replace(state.people.seating(*arriving), others=(*others, *state.people.others))
    evening = replace(state.evening, people=people, roster=recast(state.roster, ids), doubts=())
    return state.having(evening, recast(state.play, ids), recast(state.setup, ids))
