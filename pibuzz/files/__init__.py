"""Reads the files that people write: the config and theme decks."""
