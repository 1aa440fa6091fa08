"""The rules of Hot potato in words."""

from pibuzz.core.kit.context import Context
from pibuzz.core.kit.formats import SOLO
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.text import Text

SCORING = Text("Each bang that you escape is worth ten points.")
ENDING = Text("We stop after the last theme, or when someone runs out of lives.")
TEAM_ENDING = Text("We stop after the last theme, or when a team runs out of lives.")
SHARED_LIVES = Text("A team shares its lives.")
LATE_REFUSAL = Text("A word said just before the bang can still be refused.")
_IDEA = (
    Text("When I call your name, say a word that fits my theme, and slap to pass the potato on."),
    Text("Whoever has it at the bang loses a life."),
)
_BANANA = Text("Suppose the theme is fruit. You say banana, and slap.")
_AGAIN = Text("If the next player says banana too, it goes back to them.")


def refusal_rule(ctx: Context) -> Text:
    if ctx.on_phones:
        return Text("For a wrong or repeated word, press Send back on your phone.")
    return Text("For a wrong or repeated word, press no.")


def guide(format: str, ctx: Context) -> Guide:
    lives = (SCORING, ENDING) if format == SOLO.name else (SHARED_LIVES, SCORING, TEAM_ENDING)
    scoring = (*lives, Text("Speed settles any tie."))
    return Guide(_IDEA, (_BANANA, _AGAIN), (refusal_rule(ctx), LATE_REFUSAL), scoring)
