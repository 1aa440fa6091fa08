"""The pages: the simulator, the scoreboard for a TV, and the phones."""
