"""A battle as a campaign knows it: who took the field, what was reported, and what that earns."""
