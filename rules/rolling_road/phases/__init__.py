"""The steps of a game, and what they do to the table."""
