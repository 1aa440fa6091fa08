"""A whole evening: a run of games, one ranking of people, and its finale."""
