"""The daemon: the box on a real clock, with its devices."""
