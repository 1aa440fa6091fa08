"""From the raw edges of the buttons to presses in time order."""
