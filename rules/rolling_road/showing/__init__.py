"""The table as a scene and in words."""
