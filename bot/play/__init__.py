"""Use cases. No Discord."""
