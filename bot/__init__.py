"""Speedboss, the application. Only `bot.app.create_bot` is public."""
