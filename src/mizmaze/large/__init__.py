"""Mazes larger than memory: made, measured, solved and looked at a part at a time."""
