"""The race as a picture and in words."""
