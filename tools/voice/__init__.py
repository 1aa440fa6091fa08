"""Renders the voice pack, and listens to it by machine."""
