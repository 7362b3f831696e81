-- Ids that posted buttons name are AUTOINCREMENT, so that they are never reused.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    settings TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at INTEGER,
    ends_at INTEGER,
    ended_at INTEGER,
    revision INTEGER NOT NULL  -- random, and new whenever the history changes
);
CREATE INDEX campaigns_by_server ON campaigns (guild_id);
CREATE UNIQUE INDEX one_ladder_a_server ON campaigns (guild_id) WHERE kind = 'ladder' AND ended_at IS NULL;

-- The other tables name people only by these ids, so a person is linked or forgotten in one row.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user_id INTEGER,  -- NULL for a guest, or someone forgotten
    name TEXT NOT NULL,
    guest INTEGER NOT NULL,
    entered INTEGER NOT NULL,
    champion INTEGER NOT NULL,
    picks TEXT NOT NULL,
    first_roster TEXT NOT NULL,
    mustered INTEGER NOT NULL,
    rides_added INTEGER NOT NULL,
    idle_since INTEGER NOT NULL,
    warned_at INTEGER NOT NULL,
    refusals INTEGER NOT NULL,
    refused_at INTEGER NOT NULL,
    refusal_warned INTEGER NOT NULL
);
CREATE INDEX players_by_campaign ON players (campaign_id);
CREATE INDEX players_by_user ON players (user_id);

CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    players TEXT NOT NULL,
    mode TEXT NOT NULL,
    round INTEGER NOT NULL,
    state TEXT NOT NULL,
    due INTEGER,
    reminded INTEGER NOT NULL,
    bill INTEGER,  -- the first fixture of the message that announced it
    game_id INTEGER,
    briefing TEXT NOT NULL
);
CREATE INDEX fixtures_by_campaign ON fixtures (campaign_id, state);
CREATE INDEX fixtures_by_bill ON fixtures (bill);

-- In the order of their ids. Ranks, ratings and rosters are derived from these alone.
CREATE TABLE campaign_history (
    id INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER,
    body TEXT NOT NULL,
    fixture_id INTEGER,
    game_id INTEGER UNIQUE,  -- so that a game counts once
    voided INTEGER NOT NULL
);
CREATE INDEX history_by_campaign ON campaign_history (campaign_id);
CREATE UNIQUE INDEX history_by_number ON campaign_history (campaign_id, number);

-- Who started a game for a campaign, and the roster that they brought.
CREATE TABLE fielded (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    roster TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX fielded_by_player ON fielded (player_id);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    reporter INTEGER NOT NULL,
    body TEXT NOT NULL,
    waiting TEXT NOT NULL,  -- the players who have yet to confirm
    due INTEGER,
    state TEXT NOT NULL,
    disputer INTEGER,
    duplicate TEXT NOT NULL
);
CREATE INDEX reports_by_campaign ON reports (campaign_id, state);

CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    present TEXT NOT NULL,
    rounds TEXT NOT NULL,
    ended INTEGER NOT NULL
);
CREATE INDEX nights_by_campaign ON nights (campaign_id);

-- Public messages that are kept up to date.
CREATE TABLE campaign_posts (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    PRIMARY KEY (campaign_id, kind, subject)
) WITHOUT ROWID;
