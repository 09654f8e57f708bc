"""Shapes, lettering, colours and layout, which know nothing of the game."""
