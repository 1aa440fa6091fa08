"""People who know what to press, playing a game to its end."""

from random import Random

from pibuzz.games import GAMES

STARTS = [
    f"start {name} {6 if each.in_teams else 4} {each.name}"
    for name, game in GAMES.items()
    for each in game.rulebook.formats
]
# Those whose scoring the tests' scorekeepers know. Any other game checks its own.
JUDGED_GAMES = ("check", "textstory", "quiz")
JUDGED_BY_PEOPLE = [start for start in STARTS if start.split()[1] in JUDGED_GAMES]
# The other formats differ from one of these only in the size of a side, or in having no board.
ONE_OF_EACH_KIND = [
    f"start {each}"
    for each in (
        "check 6 pairs",
        "check 4 solo",
        "textstory 4 tiles",
        "textstory 4 phones",
        "quiz 6 teams",
    )
]


def play_on(evening, seed=0, until=lambda evening: evening["phase"] == "over"):
    """Returns every line of the transcript, from the present step on."""
    lot, lines = Random(seed), [*evening.lines]
    for _ in range(2_000):
        if until(evening):
            return lines
        known = evening.game.rulebook.name in (*JUDGED_GAMES, "show")
        steps = _next_steps(evening.game, lot) if known else _whatever_is_offered(evening, lot)
        lines += evening.do(steps).lines
    raise AssertionError("the game never got there")


def spoken(lines):
    return [line["say"] for line in lines if "say" in line]


def _whatever_is_offered(evening, lot):
    """A slap while a lamp is lit, a labelled move, yes, or only patience."""
    shown = evening.display
    offered = [f"tap {seat}" for seat in sorted(shown.lamps)]
    for seat, moves in shown.choices.items():
        offered += [f"phone {seat} {verb}" for verb, label in moves.items() if label]
    is_teaching = evening.state.speech.latest_lessons and evening.game.due is not None
    offered += ["tap yes"] * bool(shown.screen.yes and not is_teaching)
    return f"{lot.choice(offered)}; wait 2" if offered else "wait 2"


def _next_steps(game, lot):
    others = [button for button in game.present if button != game.owner]
    match game.phase:
        case "theme" | "reading":
            return "wait 45; tap yes"
        case "pick" | "reveal":
            return "wait 2; tap yes"
        case "choosing":
            return f"wait 2; tap {lot.choice(game.present)}"
        case "search" | "open":
            return f"wait 3; tap {lot.choice(game.still_in)}"
        case "hint" | "finder":
            return f"wait 2; tap {lot.choice(others)}"
        case "compose" if game.on_phones:
            place = f"{lot.randint(1, 15)} {lot.randint(1, 11)} across"
            return f"wait 1; phone {game.owner} lay {place}"
        case "perform" if lot.random() < 0.2:
            return "until result"
        case "ready" | "compose" | "perform":
            return f"wait 9; tap {game.owner}"
        case "verdict" | "answer":
            return f"wait 6; tap {lot.choice(['yes', 'yes', 'no'])}"
        case "crossing" | "colour" | "shape" | "alike" | "both":
            return f"wait 2; tap {lot.choice(['yes', 'no'])}"
    return "wait 0.5"
