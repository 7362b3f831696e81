-- A game's content under a server's packs, as a worker last merged and checked it. It is made again at the first
-- start after the stock content changes.
CREATE TABLE merged_packs (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    stock TEXT NOT NULL,  -- the hash of the stock content
    body TEXT,  -- the last merge that held together
    fault TEXT NOT NULL,  -- why they could not be laid over this stock, or empty
    PRIMARY KEY (guild_id, game)
);
