"""The live mixer and its speaker, in a process of their own, where the game cannot hold them up."""
