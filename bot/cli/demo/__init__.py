"""The demo: the real bot under simcord, seen through a page of our own on this machine."""
