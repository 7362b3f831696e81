-- A battle's body holds its rosters twice over, and the columns after it cannot be read without passing through it.
DROP INDEX mob_battles_by_campaign;
CREATE INDEX mob_battles_by_campaign ON mob_battles (campaign_id, state, peak, number, players, at, race_id, post_game_id);
CREATE INDEX mob_battles_with_legends ON mob_battles (campaign_id, number) WHERE json_extract(body, '$.legends') != '{}';
