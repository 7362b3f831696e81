"""What every feature runs on: the database, the outbox, timers and workers."""
