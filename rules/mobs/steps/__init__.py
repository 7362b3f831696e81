"""The steps of a pre-game and a post-game, a file for each part of the sequence."""
