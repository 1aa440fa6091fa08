"""What ships with the box: theme decks, translations, fonts and pictures."""

from pathlib import Path

FOLDER = Path(__file__).parent
