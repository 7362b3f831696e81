"""A server's changes to a game's content, as TOML."""
