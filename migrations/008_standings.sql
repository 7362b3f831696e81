ALTER TABLE campaigns ADD COLUMN followed_by INTEGER;  -- its next season
ALTER TABLE nights ADD COLUMN paired_at INTEGER;

-- People who had deleted their data were left in running campaigns. This timer withdraws them.
INSERT INTO timers (kind, key, guild_id, due)
SELECT DISTINCT 'campaign-departures', CAST(campaigns.id AS TEXT), guild_id, 0
FROM campaigns JOIN players ON campaign_id = campaigns.id
WHERE ended_at IS NULL AND entered AND user_id IS NULL AND NOT guest;
