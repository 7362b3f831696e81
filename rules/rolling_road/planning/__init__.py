"""Sensible orders to offer, and what a draft of them comes to. Nothing here changes a game."""
