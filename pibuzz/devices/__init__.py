"""The hardware, each piece behind the library or the kernel interface that drives it."""
