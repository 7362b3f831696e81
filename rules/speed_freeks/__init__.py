"""Speed Freeks, by Games Workshop: an unofficial implementation."""
