CREATE TABLE packs (
    id INTEGER PRIMARY KEY,  -- a later pack is laid over an earlier one
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    changes TEXT NOT NULL,  -- the pack's tables, as JSON
    UNIQUE (guild_id, name)
);
