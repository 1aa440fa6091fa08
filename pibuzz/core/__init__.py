"""The rules, as pure functions of state and input: no clock, thread or I/O."""
