"""Geometry, tracks, scenes to draw, and planning a route."""
