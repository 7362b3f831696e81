"""Ladders, tournaments, championships, and linear and narrative campaigns."""
