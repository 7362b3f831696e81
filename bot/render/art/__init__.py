"""Vehicles, figures, scenery and signs, each drawn by itself."""
