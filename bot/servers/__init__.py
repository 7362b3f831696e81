"""A server's set-up, organisers and packs."""
