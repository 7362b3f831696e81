"""Help, and the ways into a first game."""
