"""Slash commands, a file a group: read options, call a use case, reply."""
