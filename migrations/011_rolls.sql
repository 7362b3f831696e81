-- A person's own rolls, on every server.

CREATE TABLE saved_rolls (
    user_id INTEGER NOT NULL,
    key TEXT NOT NULL,  -- its name, whatever the case and spacing
    name TEXT NOT NULL,
    dice TEXT NOT NULL,
    PRIMARY KEY (user_id, key)
) WITHOUT ROWID;

CREATE TABLE recent_rolls (
    id INTEGER PRIMARY KEY,  -- a later roll has a higher one
    user_id INTEGER NOT NULL,
    digest TEXT NOT NULL,  -- what a button names it by, if it is too long for one
    dice TEXT NOT NULL,
    UNIQUE (digest, user_id)
);
CREATE INDEX recent_rolls_by_user ON recent_rolls (user_id, id);
