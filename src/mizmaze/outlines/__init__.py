"""Outlines: named shapes, lettering and users' pictures, and fitting them to a grid."""
