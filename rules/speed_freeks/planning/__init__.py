"""Help with routes and spots: suggestions, previews, and reading what players type."""
