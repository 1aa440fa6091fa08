"""Speech synthesis, in a child process: an engine that hangs or crashes takes nothing with it."""
