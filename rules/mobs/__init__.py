"""Mob campaigns: rosters, and all that happens to them between battles."""
