DROP INDEX one_ladder_a_server;
ALTER TABLE campaigns ADD COLUMN scope TEXT NOT NULL DEFAULT 'all';
ALTER TABLE campaigns ADD COLUMN outside_game TEXT;
ALTER TABLE fielded ADD COLUMN departure INTEGER;
CREATE INDEX history_by_time ON campaign_history (campaign_id, json_extract(body, '$.at'));
ALTER TABLE campaigns ADD COLUMN organiser_id INTEGER;
