"""Mob campaigns."""
