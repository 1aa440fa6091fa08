"""Everything around a game: setting up, the menu, undo, and the phones' commands."""
