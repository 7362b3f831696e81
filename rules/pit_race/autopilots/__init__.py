"""Computer players. Each sees only a view."""
