"""Suggesting, building and previewing a line."""
