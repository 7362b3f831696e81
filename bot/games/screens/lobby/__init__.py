"""Finding a game, and its lobby."""
