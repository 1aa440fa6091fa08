"""Keeps a programme's results in step with the match."""

from dataclasses import replace

from pibuzz.core.kit.awards import Award, Feat
from pibuzz.core.text import Counted, Text, phrase
from pibuzz.core.units import MS
from pibuzz.flow.match.state import Match
from pibuzz.flow.programme.state import Programme, Result

_CLOSE = 100 * MS


def _ahead_by(gap: int) -> Text:
    if gap < MS:
        return Text("first by less than a millisecond")
    return Counted("first by one millisecond", "first by {n} milliseconds", gap // MS)


PHOTO_FINISH = Award("photo_finish", phrase("Photo finish"), _ahead_by, lowest_wins=True)


def best_feats(match: Match) -> tuple[Feat, ...]:
    """No others can earn an award, or be a record."""
    games = (entry.game for entry in match.undo)
    races = [
        Feat(PHOTO_FINISH.name, game.owner, game.margins[0].gap)
        for game in games
        if game.owner and game.margins and game.margins[0].gap < _CLOSE
    ]
    feats, awards = (*match.game.feats, *races), (*match.game.rulebook.awards, PHOTO_FINISH)
    return tuple(feat for award in awards for feat in award.best(feats))


def following(programme: Programme, match: Match) -> Programme:
    """A game counts once it is over, unless nobody won it."""
    game, others = match.game, tuple(r for r in programme.results if r.match != match.id)
    was_counted = len(others) < programme.played
    if not (was_counted or (game.over and programme.ahead and not programme.done)):
        return programme
    if not game.champions:  # to take the last ending back also takes back the evening's own
        return replace(programme, results=others, cut_short=False, done=False)
    result = Result(match.id, game.rulebook.name, game.sides, best_feats(match))
    return replace(programme, results=(*others, result), done=False)


def without_doubles(programme: Programme) -> Programme:
    """After two ids have become one person, who keeps the better of their places in each game."""

    def once_each(result: Result) -> Result:
        sides = sorted(result.sides, key=lambda side: side.score)
        best = {player: at for at, side in enumerate(sides) for player in side.players}
        teams = (tuple(p for p in best if best[p] == at) for at in range(len(sides)))
        kept = (
            replace(side, players=team) for side, team in zip(sides, teams, strict=True) if team
        )
        return replace(result, sides=tuple(kept))

    return replace(programme, results=tuple(map(once_each, programme.results)))
