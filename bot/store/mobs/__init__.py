"""The SQL of mob campaigns."""
