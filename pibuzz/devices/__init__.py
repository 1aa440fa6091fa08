"""The hardware, each piece behind the library that drives it. None knows of another."""
