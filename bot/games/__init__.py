"""Games, from lobby to last message."""
