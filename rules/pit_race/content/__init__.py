"""The values that a pack can replace."""
