"""Ladders, championships, and linear and narrative campaigns."""
