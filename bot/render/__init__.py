"""Scene in, picture out."""
