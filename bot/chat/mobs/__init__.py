"""The messages and buttons of mob campaigns."""
