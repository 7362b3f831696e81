"""The messages and buttons of ladders and campaigns."""
