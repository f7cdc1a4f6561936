"""Outlines. A shape, some text or a picture becomes a stencil, which is then fitted to a grid.

A stencil is a boolean picture, `[y, x]`, that is true inside the outline.
"""
