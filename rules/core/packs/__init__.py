"""Packs: TOML files that change or add to a game's content. They are data, and never run."""
