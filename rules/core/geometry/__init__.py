"""Continuous geometry in inches: x east, y north, headings in degrees anticlockwise from east."""
