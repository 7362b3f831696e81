-- When a report was made or last disputed. An organiser who played in it may rule some days after that.
ALTER TABLE reports ADD COLUMN waits_since INTEGER NOT NULL DEFAULT 0;
