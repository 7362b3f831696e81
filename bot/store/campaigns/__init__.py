"""The SQL of ladders and campaigns."""
