"""A plain lockout buzzer, for any questions."""

from pibuzz.core.games.quiz.rules import Quiz

__all__ = ["Quiz"]
