"""A game before it starts."""
