-- A battle, from its pre-game rolls to the end of its post-game.
CREATE TABLE mob_battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: posted buttons name it
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    players TEXT NOT NULL,
    seed BLOB NOT NULL,
    body TEXT NOT NULL,
    at INTEGER NOT NULL,
    state TEXT NOT NULL,
    report_id INTEGER,
    race_id INTEGER,
    post_game_id INTEGER,
    number INTEGER,  -- of its result
    peak INTEGER NOT NULL  -- the top rating that it left
);
CREATE INDEX mob_battles_by_campaign ON mob_battles (campaign_id, state);

-- A rating is derived from the roster in `body`. A captive stays in it, marked with his captor.
CREATE TABLE mobs (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    body TEXT NOT NULL,
    battle_id INTEGER,  -- while it is set, only an organiser can change the roster
    wanted TEXT,
    crew TEXT NOT NULL,
    ransoms TEXT NOT NULL
);
CREATE INDEX mobs_by_campaign ON mobs (campaign_id);

-- What ratings were, for the chart.
CREATE TABLE mob_ratings (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    battle_id INTEGER
);
CREATE INDEX mob_ratings_by_player ON mob_ratings (player_id);

-- A spreadsheet that has been read and shown, and not yet saved.
CREATE TABLE mob_imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    body TEXT NOT NULL,
    replaces TEXT NOT NULL  -- the roster as it was then
);
CREATE INDEX mob_imports_by_player ON mob_imports (player_id);

CREATE TABLE mob_chronicle (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,  -- Markdown, which names mobs and never people
    battle_id INTEGER,
    author_id INTEGER,  -- of a note
    author TEXT NOT NULL
);
CREATE INDEX mob_chronicle_by_campaign ON mob_chronicle (campaign_id);
CREATE INDEX mob_chronicle_by_author ON mob_chronicle (author_id) WHERE author_id NOTNULL;

CREATE TABLE mob_deputies (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (campaign_id, user_id)
) WITHOUT ROWID;
