"""Reflex: wait for the lightning, then slap."""
