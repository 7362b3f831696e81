DROP TABLE synced_commands;
