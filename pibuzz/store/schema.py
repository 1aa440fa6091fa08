"""The store's tables. A new file goes through the same migrations as an old one."""

import sqlite3

# What makes each format from the one before. Never edit the entry of a released format.
MIGRATIONS = {
    1: """
        CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            started TEXT NOT NULL,  -- UTC, by the box's clock
            status TEXT NOT NULL,  -- playing, finished or unfinished
            summary TEXT NOT NULL,
            snapshot TEXT  -- while it can be resumed
        );
        CREATE INDEX playing ON games (number) WHERE status = 'playing';
        CREATE TABLE undo (
            game TEXT NOT NULL,
            depth INTEGER NOT NULL,
            snapshot TEXT NOT NULL,
            PRIMARY KEY (game, depth)
        );
        CREATE TABLE themes (position INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
        CREATE TABLE settings (
            key TEXT PRIMARY KEY,
            value TEXT NOT NULL,
            configured TEXT NOT NULL  -- what the config file said when it was changed on the box
        );
        CREATE TABLE seats (seat TEXT PRIMARY KEY, key TEXT NOT NULL);
    """,
    # The JSON in a row carries its own version, so rows are migrated as they are read.
    2: """
        DROP INDEX playing;
        CREATE INDEX resumable ON games (number) WHERE snapshot IS NOT NULL;
        CREATE TABLE redo (
            game TEXT NOT NULL,
            depth INTEGER NOT NULL,
            snapshot TEXT NOT NULL,
            PRIMARY KEY (game, depth)
        );
        CREATE TABLE parts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
    3: "CREATE TABLE names (person TEXT PRIMARY KEY, name TEXT NOT NULL);",
    4: "",  # only the JSON changed
}
FORMAT = max(MIGRATIONS)


def format_of(db: sqlite3.Connection) -> int:
    """0 for a file with no tables yet."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """In one transaction, so that a power cut leaves either the old format or the new."""
    if steps := [MIGRATIONS[number] for number in range(format_of(db) + 1, FORMAT + 1)]:
        db.executescript(
            f"BEGIN IMMEDIATE; {''.join(steps)} PRAGMA user_version = {FORMAT}; COMMIT;"
        )
