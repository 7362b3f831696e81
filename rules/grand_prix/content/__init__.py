"""Vehicles, tables and tracks, as TOML that a pack can change."""
