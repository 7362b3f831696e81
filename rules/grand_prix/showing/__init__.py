"""The race in pictures and in words."""
