"""Datasheets, forces, terrain and the rulebook, as data."""
