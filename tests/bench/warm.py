"""Importing this draws a first picture, so that processes forked afterwards start with full caches."""

from bot.chat import story

story.warm_up()
