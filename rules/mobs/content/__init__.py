"""Factions, gear, skills and tables, as data that a pack can change."""
