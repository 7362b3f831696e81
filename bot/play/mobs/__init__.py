"""Use cases of mob campaigns."""
