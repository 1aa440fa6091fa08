"""Before a game: choosing it, joining it, and agreeing how to play."""
