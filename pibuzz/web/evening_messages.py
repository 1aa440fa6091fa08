"""What the pages are told of a whole evening."""

from collections.abc import Iterable

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.lineup import Lineup
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.programme import finale, planning, proposal, speech
from pibuzz.flow.programme.ranking import Standing, ranking
from pibuzz.flow.programme.state import DURATIONS, EVENING, Programme
from pibuzz.flow.state import BoxState
from pibuzz.games import GAMES

Json = dict[str, object]
_AWARD_PICTURES = {
    award.name: game.rulebook.picture for game in GAMES.values() for award in game.rulebook.awards
}


def title(state: BoxState) -> str:
    """The game's, unless an evening has none in hand."""
    has_a_game = state.match or state.stage == "format"
    is_an_evening = state.setup.draft or state.programme
    return speech.TITLE if is_an_evening and not has_a_game else state.rulebook.title


def durations(ctx: Context) -> list[Json]:
    return [
        {"minutes": n, "label": ctx.words.typed(speech.duration(n)), "usual": n == DURATIONS[0]}
        for n in sorted(DURATIONS)
    ]


def of_the_evening(state: BoxState, ctx: Context) -> Json | None:
    """One that is proposed, under way, or over and still there to be kept."""
    draft = state.setup.draft if state.stage == "plan" else None
    programme = draft or state.roster.programme
    if programme is None or (programme.done and programme.ahead):
        return None
    players = state.setup.joined if draft else same_players(state)
    moments = finale.moments(programme) if state.stage == "finale" or programme.done else []
    told = moments if programme.done else moments[: state.setup.step + 1]
    is_all_told = bool(moments) and told == moments
    # From the end of the last game, it is the finale's to tell.
    standings = ranking(programme) if programme.ahead or is_all_told else []
    matches = [result.match for result in programme.results]
    if not (state.match and state.match.id in matches):
        standings = [each._replace(gained=0) for each in standings]
    return {
        "id": matches[0] if matches else None,
        "number": ctx.words.typed(speech.number_of_the_game(programme)),
        "duration": ctx.words.typed(speech.duration(programme.minutes)),
        "minutes_left": max(0, programme.minutes - programme.spent),
        "minutes_of_the_next": state.setup.minutes,
        "played": programme.played,
        "run": _run(programme, ctx),
        "playable": planning.playable(proposal.table(state, players)),
        "ranking": [_standing(each, players, ctx) for each in standings],
        "finale": [_moment(each, ctx) for each in told],
        "is_all_told": is_all_told,
        "done": not (draft or state.programme),
    }


def _run(programme: Programme, ctx: Context) -> list[Json]:
    games = [(r.game, Lineup(sides=r.sides).leaders) for r in programme.results]
    games += [(slot.game, ()) for slot in programme.ahead]
    return [
        {
            "game": game,
            "title": ctx.words.typed(speech.title_of(game)),
            "picture": GAMES[game].rulebook.picture,
            "winners": _people((player for side in leaders for player in side.players), ctx),
            "double": number == len(programme.run),
        }
        for number, (game, leaders) in enumerate(games, 1)
    ]


def _standing(standing: Standing, present: Iterable[str], ctx: Context) -> Json:
    (person,) = _people([standing.player], ctx)
    figures = {"stars": standing.points, "rank": standing.rank, "gained": standing.gained}
    return {**person, **figures, "away": standing.player not in present}


def _moment(moment: finale.Moment, ctx: Context) -> Json:
    texts = {"title": ctx.words.typed(moment.title), "detail": ctx.words.typed(moment.detail)}
    people = _people(moment.players, ctx)
    picture = _AWARD_PICTURES.get(moment.award, "medal" if moment.award else EVENING)
    return {**texts, "people": people, "picture": picture, "rank": moment.rank}


def _people(players: Iterable[str], ctx: Context) -> list[Json]:
    return [{"seat": ctx.people.tags[p], "name": ctx.words.typed(ctx.name(p))} for p in players]
