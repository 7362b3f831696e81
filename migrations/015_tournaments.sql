ALTER TABLE fixtures ADD COLUMN slot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaign_history ADD COLUMN proposed TEXT;
ALTER TABLE campaigns ADD COLUMN amendments INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN replaying INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD COLUMN champion_role INTEGER;
ALTER TABLE players ADD COLUMN holds_role INTEGER;

-- The standings after one entry of a history. Only a short cut: a release that changes their shape empties it.
CREATE TABLE checkpoints (
    campaign_id INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    through INTEGER NOT NULL,
    body TEXT NOT NULL
);

INSERT INTO timers (kind, key, guild_id, due)
SELECT 'campaign-replay', CAST(id AS TEXT), guild_id, 0 FROM campaigns
WHERE (SELECT count(*) FROM campaign_history WHERE campaign_id = campaigns.id) > 60;

-- What a campaigns' channel refused, until it works again.
CREATE TABLE held_letters (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    since INTEGER NOT NULL
);
CREATE INDEX held_by_server ON held_letters (guild_id);
