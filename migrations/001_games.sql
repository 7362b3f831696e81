-- Times are Unix seconds. Everything of a server's hangs from its row, so deleting that row deletes it all.

CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    heartbeat INTEGER,
    downtime INTEGER NOT NULL DEFAULT 0  -- all the seconds that the bot has ever been down
);
INSERT INTO uptime (id) VALUES (1);

CREATE TABLE synced_commands (application_id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL);

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    organiser_role INTEGER,
    seats_role INTEGER,
    games_channel INTEGER,
    results_channel INTEGER,
    log_channel INTEGER,
    house_rules TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE logbook (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX logbook_by_server ON logbook (guild_id);

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    time_zone TEXT NOT NULL DEFAULT 'UTC',
    quiet_from INTEGER,  -- minutes after local midnight
    quiet_until INTEGER,
    dms INTEGER NOT NULL DEFAULT 1,
    dm_channel INTEGER,
    orders TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE absences (
    user_id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (user_id, since)
);

CREATE TABLE contents (hash TEXT PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: posted buttons name it
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    creator_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    content_hash TEXT NOT NULL REFERENCES contents,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    settings TEXT NOT NULL,
    campaign_id INTEGER,
    fixture_id INTEGER,
    rematch_id INTEGER,
    lobby_message INTEGER,
    thread_id INTEGER,
    threads INTEGER NOT NULL,  -- how many have been opened and greeted
    seed BLOB NOT NULL,
    snapshot TEXT,
    round INTEGER NOT NULL,
    events INTEGER NOT NULL,
    told INTEGER NOT NULL,  -- how many events the thread has been told
    prompted INTEGER NOT NULL,  -- the last decision that the thread has been shown
    verdict TEXT NOT NULL
);
CREATE INDEX games_by_server ON games (guild_id, status);
CREATE INDEX games_by_thread ON games (thread_id);
CREATE INDEX games_by_creator ON games (creator_id, status);
CREATE INDEX games_by_content ON games (content_hash);

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    user_id INTEGER,  -- NULL for a computer or a seat on offer
    first_user_id INTEGER,
    autopilot TEXT,
    reserved INTEGER NOT NULL,
    picks TEXT NOT NULL,
    round_orders TEXT NOT NULL,
    misses INTEGER NOT NULL,
    covered INTEGER NOT NULL,
    abandoned INTEGER NOT NULL,
    resigned INTEGER NOT NULL,
    agrees INTEGER NOT NULL,
    heir_id INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);
CREATE INDEX seats_by_first_user ON seats (first_user_id);

CREATE TABLE events (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    n INTEGER NOT NULL,
    body TEXT NOT NULL,
    announced INTEGER NOT NULL,  -- from outside the rules: it outlasts a rewind, and may name a person
    abandoned INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, n)
);
CREATE INDEX events_announced ON events (game_id) WHERE announced;

CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    cause TEXT NOT NULL UNIQUE,  -- the interaction or the decision, so that nothing is written twice
    seat INTEGER NOT NULL,
    decision_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    in_person INTEGER NOT NULL,
    is_move INTEGER NOT NULL,
    undoable INTEGER NOT NULL,
    events_before INTEGER NOT NULL,
    before BLOB,  -- the snapshot that it answered, deflated
    abandoned INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX answers_by_game ON answers (game_id);

CREATE TABLE owed (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    decision_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    task TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    draft TEXT,
    PRIMARY KEY (game_id, decision_id)
);
CREATE INDEX owed_by_user ON owed (user_id);

CREATE TABLE prompts (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    decision_id INTEGER NOT NULL,
    personal INTEGER NOT NULL,
    story TEXT NOT NULL,
    first_event INTEGER NOT NULL,
    end_event INTEGER NOT NULL
);
CREATE INDEX prompts_by_game ON prompts (game_id);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: nonces are made from it
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    lane TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    posted_at INTEGER NOT NULL
);
CREATE INDEX outbox_by_lane ON outbox (lane);

CREATE TABLE timers (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    due INTEGER NOT NULL,
    downtime INTEGER,  -- uptime.downtime when it was set; NULL if it keeps to the calendar
    PRIMARY KEY (kind, key)
);
CREATE INDEX timers_by_due ON timers (due);
CREATE INDEX timers_by_server ON timers (guild_id);
