"""This package simulates one more board, on which the real firmware runs.

Blinka's displayio serves as its display.
"""
