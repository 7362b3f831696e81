"""The steps of a turn, and the harm that comes of them."""
