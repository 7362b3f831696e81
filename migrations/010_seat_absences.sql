-- A seat that changes hands has one allowance of days away, among all who hold it.
ALTER TABLE seats ADD COLUMN held_since INTEGER;  -- NULL until it first changes hands
ALTER TABLE seats ADD COLUMN seconds_away INTEGER NOT NULL DEFAULT 0;  -- spent before then
