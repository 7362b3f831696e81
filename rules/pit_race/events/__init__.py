"""What happens in a race, and the words for it."""
