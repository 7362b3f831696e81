"""Suggesting, building and previewing a route."""
