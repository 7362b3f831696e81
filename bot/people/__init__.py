"""A person's own settings and data, which hold on every server."""
