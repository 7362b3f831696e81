"""What only a ladder has."""
