"""Pit Race: the Gorkamorka Death Race."""
