"""Dice, decisions, steps and events, the runner that plays them, and the `Game` that a game fills in."""
