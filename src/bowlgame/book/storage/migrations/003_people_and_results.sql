-- Whatever can be changed has a history: a random word for each change, with spaces between.
-- It survives copying, so two books can tell which of them has changed a fact. A fact that is
-- taken back keeps its row and is marked as removed, or a copy would bring it back.
ALTER TABLE players ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE house_rules ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE items ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE lines ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE throw_offs ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE throw_offs ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE prices ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE prices ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE settings ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE settings ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memberships ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE memberships ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attendance ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE attendance ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE closed_years ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE closed_years ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;

-- Format 2 could only count a void item or a cancelled line as changed once.
UPDATE items SET history = 'void' WHERE void;
UPDATE lines SET history = 'cancelled' WHERE cancelled;

-- No facts, and in no export. The sums now go by people's ids, so a rename leaves them alone.
DROP TABLE cached_sums;
CREATE TABLE cached_sums (
    year INTEGER PRIMARY KEY,
    claim TEXT NOT NULL,  -- of whoever works them out, which a change to the year takes away
    sums TEXT
);

-- The answers to the latest requests, so that a repeated one changes nothing.
CREATE TABLE cached_answers (id INTEGER PRIMARY KEY, request TEXT NOT NULL UNIQUE, answer TEXT NOT NULL);

CREATE INDEX payments_by_person ON lines (player) WHERE kind = 'payment';

-- A person's name is unique. For a namesake it has an addition, as in "Ada (Blues)", and
-- `short_name` is what a season calls them, where the team tells them apart.
ALTER TABLE players ADD COLUMN short_name TEXT;
