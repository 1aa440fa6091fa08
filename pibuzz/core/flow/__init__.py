"""Everything around a game: setting up, the roster, the menu, undo, and the phones' commands."""
