"""Reads the files that people write: settings, theme decks and sets of questions."""
