"""The games, in the order that the box offers them. No other module names one."""

from pibuzz.core.kit.game import Game
from pibuzz.games.check.rules import Check
from pibuzz.games.potato.rules import Potato
from pibuzz.games.quiz.rules import Quiz
from pibuzz.games.reflex.rules import Reflex
from pibuzz.games.show.rules import Show
from pibuzz.games.textstory.rules import TextStory

_OFFERED: tuple[type[Game], ...] = (Check, TextStory, Quiz, Show, Potato, Reflex)

GAMES = {game.rulebook.name: game for game in _OFFERED}
HOUSE_RULES = tuple(rule for game in _OFFERED for rule in game.rulebook.house_rules)
