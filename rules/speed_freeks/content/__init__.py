"""Everything that a pack can change, as TOML, and the models that check it."""
