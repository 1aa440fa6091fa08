"""The SQLite store: the game in progress, the history, and settings changed on the box."""
