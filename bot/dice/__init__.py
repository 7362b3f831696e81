"""Rolls and their odds."""
