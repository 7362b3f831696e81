"""Deadlines, absences and pauses."""
