-- A team's body is its game's own JSON.

-- What a person races outside a season, and starts a season with. Racing never changes it.
CREATE TABLE teams (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, game)
) WITHOUT ROWID;
CREATE INDEX teams_by_user ON teams (user_id);

-- A season's team after each result, with what was bought before the next. Voiding a result uncovers the row before.
CREATE TABLE season_teams (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    result INTEGER NOT NULL,  -- its number in the campaign's history, or 0 before the first
    body TEXT NOT NULL,
    PRIMARY KEY (player_id, result)
) WITHOUT ROWID;
