"""Rounds that are drawn from results: pairing, brackets, and undoing them."""
