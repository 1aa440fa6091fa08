"""A tabletop buzzer box. The command line is the public interface; the modules are internal."""

__version__ = "1.1.0"
