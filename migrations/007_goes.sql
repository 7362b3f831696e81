-- A go outlasts the decisions that are asked in it, so its clock and its draft are kept here.
CREATE TABLE goes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    first_decision INTEGER NOT NULL,
    decision_id INTEGER NOT NULL,
    draft TEXT,
    due INTEGER,  -- less uptime.downtime; NULL with no deadline, or while the game is paused
    seconds_left INTEGER,  -- while the game is paused
    notice INTEGER NOT NULL,  -- how long before the deadline the reminder comes
    graced INTEGER NOT NULL,
    renewed INTEGER NOT NULL,
    user_id INTEGER,  -- whose quiet hours these were when it began
    time_zone TEXT NOT NULL,
    quiet_from INTEGER,
    quiet_until INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

INSERT OR IGNORE INTO goes
SELECT owed.game_id, seat, decision_id, decision_id, draft, deadline.due - deadline.downtime, NULL,
    coalesce(deadline.due - deadline.downtime - reminder.due + reminder.downtime, 0), 0, 0,
    owed.user_id, coalesce(time_zone, 'UTC'), quiet_from, quiet_until
FROM owed JOIN seats USING (game_id, user_id) LEFT JOIN people ON people.id = owed.user_id
LEFT JOIN timers AS deadline ON deadline.kind = 'deadline' AND deadline.key = owed.game_id || ':' || decision_id
LEFT JOIN timers AS reminder ON reminder.kind = 'reminder' AND reminder.key = deadline.key;
ALTER TABLE owed DROP COLUMN draft;

ALTER TABLE answers ADD COLUMN user_id INTEGER;  -- who gave it in person
ALTER TABLE answers ADD COLUMN due INTEGER;  -- its go's deadline, less uptime.downtime
CREATE INDEX answers_by_user ON answers (user_id) WHERE user_id NOTNULL;
UPDATE answers SET user_id = seats.user_id FROM seats JOIN games ON games.id = seats.game_id
WHERE in_person AND seats.game_id = answers.game_id AND seats.seat = answers.seat
    AND (seats.user_id = first_user_id OR status IN ('over', 'closed'));

-- Those who have left a seat.
CREATE TABLE past_holders (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    end_event INTEGER  -- the first that is told under the next name; NULL until the seat is taken
);
CREATE INDEX past_holders_by_game ON past_holders (game_id);
CREATE INDEX past_holders_by_user ON past_holders (user_id);

-- Until now a seat kept only its latest name, and not whose name that was once they had left.
CREATE TEMP TABLE takeovers AS
SELECT game_id, json_extract(body, '$.seat') AS seat, max(n) AS n FROM events
WHERE announced AND instr(body, '{seat} takes over this seat') GROUP BY 1, 2;
INSERT INTO past_holders (game_id, seat, user_id, name, end_event)
SELECT game_id, seat, first_user_id, 'An earlier player', n FROM seats JOIN takeovers USING (game_id, seat)
WHERE user_id ISNULL OR user_id IS NOT first_user_id;
UPDATE seats SET name = 'Former player'
WHERE user_id ISNULL AND (game_id, seat) IN (SELECT game_id, seat FROM takeovers);
INSERT INTO past_holders (game_id, seat, user_id, name)
SELECT game_id, seat, first_user_id, name FROM seats
WHERE abandoned AND user_id ISNULL AND (game_id, seat) NOT IN (SELECT game_id, seat FROM takeovers);
DROP TABLE takeovers;
