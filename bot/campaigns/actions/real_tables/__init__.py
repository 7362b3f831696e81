"""Games that are played away from Discord."""
