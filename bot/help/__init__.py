"""Help, and looking up rules."""
