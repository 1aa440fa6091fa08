"""The names of the buttons."""

PLAYERS = tuple(f"p{number}" for number in range(1, 10))
YES, NO, MENU = CONTROLS = ("yes", "no", "menu")
BUTTONS = PLAYERS + CONTROLS
