"""The texts of the rack and the board on the pages."""

from pibuzz.core.words import phrase

PAGE_LABELS = {
    "rack_help": phrase("Touch tiles to swap or move them. Touch the board where the word starts."),
    "swap": phrase("Swap"),
    "move_left": phrase("Move left"),
    "move_right": phrase("Move right"),
    "across": phrase("Across"),
    "down": phrase("Down"),
    "lay": phrase("Lay the word"),
    "joker": phrase("joker"),
    "red": phrase("Red"),
    "blue": phrase("Blue"),
    "green": phrase("Green"),
    "yellow": phrase("Yellow"),
    "round": phrase("round"),
    "square": phrase("square"),
    "diamond": phrase("diamond"),
}
