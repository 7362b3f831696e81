"""Lasting teams, and the seasons that they race."""
