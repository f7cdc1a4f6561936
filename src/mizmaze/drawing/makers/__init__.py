"""Geometry for printers, lasers and plotters: the scene's lines as areas, solids and strokes."""
