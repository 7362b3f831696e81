"""What a scenario's data comes to in play: its set-up, its special features and its end."""
