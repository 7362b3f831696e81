-- A game that counts has deadlines. Those that began without any are given them.
INSERT INTO timers (kind, key, guild_id, due)
SELECT 'missing-clock', CAST(id AS TEXT), guild_id, 0 FROM games
WHERE campaign_id IS NOT NULL AND json_extract(settings, '$.pace') = 'none'
    AND status IN ('playing', 'paused', 'deserted', 'blocked');
