"""Ladders and campaigns."""
