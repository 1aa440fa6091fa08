"""Plays every phase of every game on the virtual clock, and gives what each page would be told."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, repeat
from typing import NamedTuple

from pibuzz.content import of_each_game
from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.lineup import Side
from pibuzz.core.library import KIDS
from pibuzz.files.loading import built_in_library
from pibuzz.flow.programme import finale as programme_finale
from pibuzz.flow.programme.proposal import with_programme
from pibuzz.flow.programme.results import PHOTO_FINISH
from pibuzz.flow.programme.state import Programme, Result, Slot
from pibuzz.flow.state import Setup
from pibuzz.gallery import stops
from pibuzz.games import GAMES
from pibuzz.web import labels, messages
from pibuzz.web.link import Snapshot
from tests.pages import questions
from tests.support.evening import Evening

ADDRESS = "http://192.168.100.200:8080"
LONGEST = (
    *("Marie-Charlotte de Wawre", "Jean-Baptiste-Maximilien", "Grand-mère Geneviève", "W" * 24),
    *("Pierre-Emmanuel Lefèvre", "Zoé Ångström-Fitzgerald", "Дмитрий Александрович", "Thảo", "Al"),
    *("Bartholomew Featherstone", "Marie-Antoinette Dupuis", "Christopher Worthington"),
    *("Anne-Sophie de la Motte", "Mohammed Abdelrahman", "Wilhelmina Oyelaran-Bell"),
    *("Oncle François-Xavier", "Guillaume Montgomery", "Alexandra Papadopoulou"),
    *("Maximiliane Schwarzkopf", "Tante Marguerite-Hélène", "Siobhán Ní Dhomhnaill"),
    *("Emmanuel Ouédraogo", "Dominique Beaumarchais", "Rosemary Summerhayes"),
)
USUAL = ("Camille", "Théo", "Grand-mère", "Marie-Christine", "Sam", "Léa", "Noor", "Hugo", "Inès")
TEAM_NAMES = ("Les Mousquetaires du Roi", "Quizzically Challenged!!", "Wombats Without Wisdom")
LONGEST_THEME = "Things that nobody would ever want to find at the bottom of a sleeping bag again"


class Cast(NamedTuple):
    language: str
    players: int
    names: tuple[str, ...]


class Moment(NamedTuple):
    name: str
    snapshot: Snapshot
    caption: str = ""
    example: int | None = None  # how far the box has got in teaching it

    @property
    def labels(self) -> dict:
        return labels.in_language(self.snapshot.context)

    def for_the_tv(self) -> dict:
        spoken = {"caption": self.caption, "example": self.example}
        return {**messages.for_everyone(self.snapshot), **spoken, "party": True, "keys": True}

    def for_a_phone(self, *seats: str) -> dict:
        private = messages.for_seats(self.snapshot, seats)
        at_a_party = {"party": True, "entered": True, "asking": None}
        return {**messages.for_everyone(self.snapshot), **private, **at_a_party}


def moments(cast: Cast) -> Iterator[Moment]:
    for section in (
        _setting_up,
        _own_wifi,
        _longest_caption,
        _give_me_five,
        _quiz,
        quiz_show,
        _textstory,
        _textstory_on_phones,
        _teams,
        _changing_hands,
        _the_menu,
        _at_a_party,
        whole_evening,
        _each_games_own_tour,
    ):
        yield from section(cast)


def themes(cast: Cast) -> Iterator[Moment]:
    """Each built-in theme and the longest that a deck may have, offered and then with a W."""
    library = built_in_library()
    texts = {theme.text for name in ("", KIDS) for theme in library.deck(name, cast.language)}
    evening = _evening(cast, f'set check.letters "W"; start check {cast.players}')
    offered, searched = _moment("", evening), _moment("", evening.do("tap yes; until search"))
    for number, text in enumerate([*sorted(texts), LONGEST_THEME, "W" * 40]):
        for moment in (offered, searched):
            state = moment.snapshot.state
            match = replace(state.match, game=replace(state.game, theme=text))
            snapshot = replace(
                moment.snapshot, state=state.having(replace(state.play, match=match))
            )
            yield Moment(f"{state.phase}-{number:03}", snapshot, text)


def after(cast: Cast, first: str, *steps: str) -> list[Moment]:
    """One evening, as it is after each of these. Only the first can give settings."""
    begun = _moment(first, evening := _evening(cast, first))
    return [begun, *(_moment(each, evening.do(_unhurried(each))) for each in steps)]


def tie(cast: Cast, *points: int) -> Moment:
    """The end of a quiz in which the first players have these points."""
    right = (f"tap {PLAYERS[at]}; tap yes; wait 1" for at, n in enumerate(points) for _ in range(n))
    start = f"set quiz.tiebreak false; start quiz {cast.players} solo"
    return after(cast, start, *right, "phone host act end")[-1]


def _settings(cast: Cast) -> str:
    named = zip(PLAYERS, cast.names[: max(len(USUAL), cast.players)], strict=False)
    settings = [f"players.{seat}.name {json.dumps(name)}" for seat, name in named]
    settings += [f'language "{cast.language}"', "page.enabled true", "page.buzzers true"]
    return "".join(f"set {each}\n" for each in settings)


def _evening(cast: Cast, steps: str, teach: str = "never", library=None) -> Evening:
    evening = Evening(_settings(cast) + _unhurried(steps), library, teach=teach, edition=2)
    evening.box.address = ADDRESS
    return evening


def _unhurried(steps: str) -> str:
    """The box ignores a control that is pressed again at once."""
    return re.sub(r"tap (yes|no|menu)\b", r"\g<0>; wait 0.4", steps)


def _moment(name: str, evening: Evening, caption: str | None = None) -> Moment:
    snapshot = Snapshot(evening.state, evening.display, evening.box.library, (), ADDRESS)
    return Moment(name, snapshot, "".join(evening.said[-1:]) if caption is None else caption)


def _shots(section: str, evening: Evening, *shots: str) -> Iterator[Moment]:
    """Each shot is "name: steps"."""
    for shot in shots:
        name, _, steps = shot.partition(": ")
        yield _moment(f"{section}-{name}", evening.do(_unhurried(steps)) if steps else evening)


def _example(section: str, evening: Evening) -> Moment:
    ctx, game = _moment("", evening).snapshot.context, evening.state.game
    line = game.guide(game.format, ctx).example[1]
    return _moment(f"{section}-example", evening, ctx.words.typed(line))._replace(example=2)


def _each_games_own_tour(cast: Cast) -> Iterator[Moment]:
    """All that a game needs. The sections written here add the fullest pages."""
    for section, name, box in stops(of_each_game("tour.txt"), cast.language, _settings(cast)):
        snapshot = Snapshot(box.state, box.display(box.now), box.library, (), ADDRESS)
        yield Moment(f"tour-{section}-{name}", snapshot)


def _setting_up(cast: Cast) -> Iterator[Moment]:
    joining = "; ".join(f"tap {seat}" for seat in PLAYERS[: cast.players])
    yield from _shots(
        "setup",
        _evening(cast, ""),
        "choose",
        "join-empty: tap yes",
        f"join: {joining}",
        "format: tap yes",
        "format-other: tap no",
        "menu: tap menu",
        "rules: menu help",
        "resume: tap menu; tap yes; power-cut",
        'request: phone p2 ask 42 "key"',
        'request-host: phone host ask 17 "key"',
    )


def _own_wifi(cast: Cast) -> Iterator[Moment]:
    evening = _evening(cast, "wifi available; menu wifi")
    yield from _shots(
        "wifi",
        evening,
        "failed: wifi failed no-software",
        "code: tap yes; wifi open pibuzz-4808 480848084808",
        "lobby: tap menu",
        f"in-play: start quiz {cast.players}",
    )


def _longest_caption(cast: Cast) -> Iterator[Moment]:
    moment = _moment("", _evening(cast, ""))
    ctx = moment.snapshot.context
    guides = (
        game.guide(each.name, ctx) for game in GAMES.values() for each in game.rulebook.formats
    )
    lines = [line for guide in guides for line in guide.rules + guide.scoring]
    lines.append(ctx.names(person.id for person in ctx.people.seated))
    yield Moment("setup-caption", moment.snapshot, max(map(ctx.words.typed, lines), key=len))


def _give_me_five(cast: Cast) -> Iterator[Moment]:
    evening = _evening(cast, f"set check.rounds 2; start check {cast.players}")
    yield _example("check", evening)
    race = (
        "down p1; wait 0.012; tap p2; up p1"
        if cast.players < 6
        else "down p1; wait 0.012; tap p4; up p1"
    )
    yield from _shots(
        "check",
        evening,
        "theme",
        "draw: tap yes",
        "search: until search; wait 9",
        f"slap: {race}",
        "countdown: wait 3",
        "zero: until verdict",
        "verdict: wait 1",
        "paused: tap menu",
        "reopened: tap menu; tap no; wait 1",
        "point: tap p2; tap p4; tap p1; until verdict; tap yes",
        "undo: tap menu",
        "correct: menu correct; tap p1; tap yes",
        "corrected: tap menu",
        "lost: until search; until result",
        "second-theme: until theme",
        "over: tap yes; until over",
    )
    solo = _evening(cast, f"start check {max(3, cast.players)} solo; tap yes; until search")
    yield from _shots(
        "check",
        solo,
        "hint: tap p2; wait 2",
        "guess: tap p3; wait 1",
        "solo-points: until verdict; tap yes",
    )


def _quiz(cast: Cast) -> Iterator[Moment]:
    rules = "set quiz.arming true; set quiz.answer_seconds 20; set quiz.target 3"
    evening = _evening(cast, f"{rules}; start quiz {cast.players}")
    everyone = "; ".join(f"tap {seat}" for seat in PLAYERS[: cast.players])
    question = "tap yes; wait 1; tap {}; tap yes"
    yield _example("quiz", evening)
    yield from _shots(
        "quiz",
        evening,
        "reading",
        f"too-early: {everyone}",
        "open: tap yes; wait 1",
        f"answer: {everyone}",
        "out: tap no",
        'phone-waits: phone p2 ask 42 "key"',
        "phone-gone: phone p2 withdraw",
        f"over: tap p2; tap yes; {'; '.join(map(question.format, ('p1', 'p2', 'p1', 'p2')))}",
        f"wins: tap yes; {'; '.join([question.format('p1')] * 3)}",
        'request-at-the-end: phone p2 ask 42 "key"',
    )
    level = _evening(cast, f"start quiz {cast.players}; phone host act end")
    yield _moment("quiz-no-winner", level)
    yield tie(cast, *(1, 1, 1, 1)[: cast.players])._replace(name="quiz-tie")


def quiz_show(cast: Cast) -> Iterator[Moment]:
    """The longest names go with the longest texts."""
    asked = questions.LONGEST if cast.names == LONGEST else questions.USUAL
    library, seats = questions.library_of(asked), PLAYERS[: cast.players]
    rules = (
        f'set questions.set "{questions.SET}"; set show.speed true; set show.wrong -1; mind-phones'
    )
    here = "; ".join(f"phone {seat} here" for seat in seats)
    start, onward = f"start show {cast.players} solo", "tap yes; until {}"

    def each(moves: Sequence[str], among: Sequence[str] = seats) -> str:
        return "; ".join(f"phone {seat} {move}" for seat, move in zip(among, cycle(moves)))

    a_judge_comes = 'tap menu; phone host ask 17 "key"; wait 1; tap yes; phone host here; tap menu'
    guesses = [f"guess {8849 + (-3) ** (at % 9) * 7}" for at in range(len(seats))]
    evening = _evening(cast, f"{rules}; {here}; {start}", library=library)
    yield _moment("show-example", evening, "")._replace(example=0)
    yield from _shots(
        "show",
        evening,
        "pick",
        "round: tap yes",
        "choices: until choosing",
        f"chosen: {each('bbab', seats[:-1])}; wait {questions.time_to_read(asked[0])}",
        "paused: tap menu",
        f"choices-reveal: tap menu; {each('c', seats[-1:])}",
        "intro: tap yes",
        "truth: until choosing",
        f"truth-reveal: {each('aab')}",
        f"number: {onward.format('guessing')}; {each(guesses[1:], seats[1:])}",
        f"number-reveal: {each(guesses, seats[:1])}",
        f"open: {onward.format('open')}",
        "answer: down p1; wait 0.012; tap p2; up p1",
        "verdict: until verdict; wait 1",
        "open-reveal: tap yes",
        f"picture: {a_judge_comes}; {onward.format('open')}",
        "judged: tap p2; wait 1",
        "reopened: tap no",
        "picture-reveal: tap p1; wait 1; tap yes",
        f"picture-choices: {onward.format('choosing')}",
        f"picture-choices-reveal: {each('a')}",
        f"music: {onward.format('open')}",
        "music-reveal: until reveal",
    )
    wired = _evening(cast, f"{rules}; {start}; tap yes; until choosing", library=library)
    for name, place in (("being-read", "being_read"), ("in-turn", "up")):
        while getattr(wired.state.game, place) != 1:
            wired.do("wait 1")
        yield _moment(f"show-{name}", wired)
    players = max(4, cast.players)
    everyone, teams = PLAYERS[:players], _in_teams("show", players, min(3, players // 2))
    yield from _shots(
        "show-teams",
        _evening(cast, f"{rules}; {each(['here'], everyone)}; {teams}", library=library),
        f"reveal: {onward.format('choosing')}; {each('babbc', everyone)}",
        f"truth: {onward.format('choosing')}; {each('ab', everyone)}",
        f"number: {onward.format('guessing')}; {each(guesses, everyone)}",
    )


def _textstory(cast: Cast) -> Iterator[Moment]:
    start = f"set textstory.random_first false; start textstory {max(3, cast.players)} tiles"
    evening = _evening(cast, f"set textstory.die [5]; set textstory.half_hour false; {start}")
    turn = "until ready; tap {0}; wait 1; tap {0}; until perform; tap {0}; wait 1; tap p1"
    yield _example("textstory", evening)
    yield from _shots(
        "textstory",
        evening,
        "ready",
        "compose: tap p1; wait 20",
        "card: tap p1",
        "perform: until perform; wait 52",
        "finder: tap p1; wait 1",
        "points: tap p2",
        f"crossing: {turn.format('p2')}",
        "colour: tap yes",
        "shape: tap yes",
        "another: tap yes",
        "bonus: tap no",
        f"alike: phone host set textstory.quick_crossings true; {turn.format('p3')}; tap yes",
        "both: tap yes",
        f"penalty: tap no; tap no; until ready; tap p{3 % max(3, cast.players) + 1}; tap no",
    )
    smileys = _evening(
        cast, f"set textstory.half_hour false; set textstory.die [{'0, ' * 40}3]; {start}"
    )
    yield _moment("textstory-pass", smileys)


def _textstory_on_phones(cast: Cast) -> Iterator[Moment]:
    players = max(3, cast.players)
    rules = "mind-phones; set textstory.die [5]; set textstory.random_first false"
    evening = _evening(cast, f"{rules}; tap no; tap yes; phone p2 here")
    joining = "; ".join(f"tap {seat}" for seat in PLAYERS[:players])
    arriving = "; ".join(f"phone {seat} here" for seat in PLAYERS[:players])
    found = "until perform; tap {0}; wait 1; tap {1}; until ready"
    yield from _shots(
        "phones",
        evening,
        f"format: {joining}; tap yes; tap no; tap no",
        "unpaired: tap yes",
        f"ready: {arriving}",
        "first-word: tap p1",
        "stranded: phone p1 gone",
        f"second-word: phone p1 here; phone p1 lay 7 6 across; {found.format('p1', 'p2')}; tap p2",
        f"third-word: phone p2 lay 8 7 across; {found.format('p2', 'p1')}; tap p3",
        "paused: tap menu",
        "perform: tap menu; phone p3 lay 3 12 down; until perform",
        "finder: tap p3; wait 1",
        "points: tap p1",
    )


def _in_teams(game: str, players: int, count: int) -> str:
    teams = [PLAYERS[:players][at::count] for at in range(count)]
    named = zip(PLAYERS[:count], TEAM_NAMES, strict=False)
    steps = [f"phone host start {game} teams {' / '.join(map(' '.join, teams))}"]
    return "; ".join(steps + [f'phone host team {seat} "{name}"' for seat, name in named])


def _teams(cast: Cast) -> Iterator[Moment]:
    players = max(4, cast.players)
    everyone = "; ".join(f"phone {seat} here" for seat in PLAYERS[:players])
    evening = _evening(cast, f"mind-phones; set check.rounds 1; set quiz.target 1; {everyone}")
    yield from _shots(
        "teams",
        evening,
        f"theme: {_in_teams('check', players, 2)}",
        "countdown: tap yes; until search; wait 1; tap p1; wait 1",
        "verdict: until verdict; wait 1",
        "point: tap yes",
        "over: until over",
    )
    for count in sorted({2, 3, 4, 6, 8} & set(range(players // 2 + 1))):
        yield _moment(f"teams-{count}", evening.do(_in_teams("quiz", players, count)))
        sides = tuple(evening.state.game.sides)
        yield from _shots(f"teams-{count}", evening, "answer: tap p2", "over: tap yes")
        yield _proposing(f"teams-{count}-format", cast, sides)


def _proposing(name: str, cast: Cast, sides: tuple[Side, ...]) -> Moment:
    """The box offers these teams again, after a game in which they have played."""
    moment = _moment(name, _evening(cast, ""))
    joined = tuple(player for side in sides for player in side.players)
    setup = Setup("quiz", stage="format", joined=joined, format="teams", teams=sides)
    state = moment.snapshot.state.having(setup)
    return moment._replace(snapshot=replace(moment.snapshot, state=state))


def trios(cast: Cast) -> Moment:
    here = "; ".join(f"phone {seat} here" for seat in PLAYERS[: cast.players])
    _, game = after(cast, here, _in_teams("quiz", cast.players, cast.players // 3))
    return _proposing("trios", cast, tuple(game.snapshot.state.game.sides))


def _changing_hands(cast: Cast) -> Iterator[Moment]:
    evening = _evening(cast, f"start quiz {max(3, cast.players)} solo; tap p1; tap yes; wait 1")
    yield from _shots(
        "hands",
        evening,
        'doubt: phone p1 name "Maximilienne de Beaumont" ""',
        "unseated: phone p1 other",
        "over: phone host act end",
    )


def _the_menu(cast: Cast) -> Iterator[Moment]:
    yield from _shots(
        "menu",
        _evening(cast, f"set quiz.tiebreak true; start quiz {cast.players} solo"),
        "paused: tap p1; tap yes; tap p2; tap yes; tap menu",
        "box: menu box",
        "volume: menu volume",
        "page: menu page",
        "scores: menu scores",
        "power-off: menu power_off",
        "sudden-death: phone host act end",
        "house-rules: tap no; menu rules",
    )


def _at_a_party(cast: Cast) -> Iterator[Moment]:
    players = min(max(4, cast.players), len(PLAYERS) - 2) // 2 * 2
    late, later = PLAYERS[players : players + 2]
    here = "; ".join(f"phone {seat} here" for seat in ("host", *PLAYERS[: players + 2]))
    joining = "; ".join(f"tap {seat}" for seat in PLAYERS[:players])
    hands = "; ".join(f"phone {seat} for" for seat in PLAYERS[3:players])
    evening = _evening(cast, f"mind-phones; {here}", teach="first")
    yield from _shots(
        "party",
        evening,
        f"format: tap yes; {joining}; tap yes",
        "verdict: tap yes; tap yes; until search; wait 1; tap p1; until verdict; wait 1",
        f"asks: phone {late} join",
        f"admitted: phone host admit {late}; phone {later} join",
        f"paused: phone host decline {later}; phone host pause",
        "vote: phone host resume; wait 1; phone p2 vote; wait 1.5",
        f"against: {hands}; phone p1 against; wait 8",
        "result: tap p2; tap p3",
        "dropped: wait 5; " + "; ".join(f"phone {seat} gone" for seat in PLAYERS[3:players]),
        "hostless: phone host gone",
    )


def whole_evening(cast: Cast) -> Iterator[Moment]:
    """Three games, each swapped for a short quiz. The last player to start comes back to win."""
    seats = PLAYERS[: cast.players]
    here = "; ".join(f"phone {seat} here" for seat in ("host", *seats))
    evening = _evening(cast, f"set quiz.tiebreak false; mind-phones; {here}")

    def quiz(*scorers: str) -> str:
        race = f"down {seats[0]}; wait 0.012; tap {seats[1]}; up {seats[0]}; tap yes"
        right = "".join(f"tap {seat}; tap yes; " for seat in scorers)
        return f"tap yes; {race}; {right}phone host act end"

    yield from _shots(
        "evening",
        evening,
        f"choose: {'tap no; ' * len(GAMES)}wait 1",
        f"plan: phone host evening 120 {' '.join(seats)}",
        f"plan-longest: wait 1; phone host evening 720 {' '.join(seats)}",
        f"first: wait 1; phone host evening 120 {' '.join(seats)}; wait 1; tap yes",
        f"over: phone host plan 1 quiz; wait 1; {quiz(seats[0], *seats[:3])}",
        "second: tap yes",
        "teams: phone host plan 2 quiz; wait 1; phone host act format",
        f"resume: wait 1; {quiz(*seats[-1:] * 2)}; tap yes; power-cut",
        f"last: {here}; tap yes; phone host act last_game",
        f"last-over: wait 1; phone host plan 3 quiz; wait 1; {quiz(*seats[-1:] * 3, *seats[-2:])}",
    )
    while evening.do("wait 1; tap yes").screen.no == "":
        yield _moment(f"evening-finale-{evening.state.setup.step}", evening)
    yield from _shots("evening", evening, "winner", "menu: tap menu", "together: tap menu")
    yield from _shots("evening", evening, "done: tap no", f"after: start quiz {cast.players} solo")


def finale(cast: Cast, *scores: int) -> list[Moment]:
    """Each step of it, after one game with these scores, and with every award shared by two."""
    evening = _evening(cast, "")
    people = [person.id for person in evening.state.people.seated[: cast.players]]
    sides = tuple(
        Side((each,), n) for each, n in zip(people, chain(scores, repeat(0)), strict=False)
    )
    awards = (PHOTO_FINISH, *(each for game in GAMES.values() for each in game.rulebook.awards))
    feats = tuple(Feat(award.name, each, 1) for award in awards for each in people[:2])
    programme = Programme(run=(Slot("quiz"),), results=(Result("a", "quiz", sides, feats),))
    moment, found = _moment("", evening), []
    state = with_programme(moment.snapshot.state, programme)
    for step in range(len(programme_finale.moments(programme))):
        at_step = state.having(Setup("quiz", stage="finale", step=step))
        found.append(Moment(f"finale-{step}", replace(moment.snapshot, state=at_step)))
    return found
