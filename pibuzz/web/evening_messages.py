"""What the pages are told of a whole evening."""

from collections.abc import Iterable

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.lineup import Lineup
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.programme import finale, planning, proposal, speech
from pibuzz.flow.programme.ranking import Standing, public_ranking, ranking
from pibuzz.flow.programme.state import Programme
from pibuzz.flow.state import BoxState

Json = dict[str, object]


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
    standings = ranking(programme) if is_all_told else public_ranking(programme)
    return {
        "duration": ctx.words.typed(speech.duration(programme.minutes)),
        "minutes_left": max(0, programme.minutes - programme.spent),
        "minutes_of_the_next": state.setup.minutes,
        "played": programme.played,
        "run": _run(programme, ctx),
        "playable": planning.playable(proposal.table(state, players)),
        "ranking": [_standing(each, players, ctx) for each in standings],
        "finale": [_moment(each, ctx) for each in told],
        "is_all_told": is_all_told,
        "done": programme.done,
    }


def _run(programme: Programme, ctx: Context) -> list[Json]:
    games = [(r.game, Lineup(sides=r.sides).leaders) for r in programme.results]
    games += [(slot.game, ()) for slot in programme.ahead]
    return [
        {
            "game": game,
            "title": ctx.words.typed(speech.title_of(game)),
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
    return {**texts, "people": people, "award": moment.award, "rank": moment.rank}


def _people(players: Iterable[str], ctx: Context) -> list[Json]:
    return [{"seat": ctx.people.tags[p], "name": ctx.words.typed(ctx.name(p))} for p in players]
