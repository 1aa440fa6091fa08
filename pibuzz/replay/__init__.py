"""Scripts: reading them, playing them on a virtual clock, and recording them."""
