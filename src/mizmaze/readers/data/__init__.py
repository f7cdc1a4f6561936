"""Mazes as other programs store them: JSON, and tables of cells."""
