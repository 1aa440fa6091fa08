"""Draws a `Screen` as the OLED's picture of 128 by 64."""
