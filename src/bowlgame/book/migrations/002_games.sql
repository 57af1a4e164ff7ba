-- A game keeps its identity, the version of its rules, its team, its handicap, its kind,
-- and the other cells of its row. An imported one can be corrected or taken out.

CREATE TABLE new_games (
    id INTEGER PRIMARY KEY,
    item INTEGER NOT NULL REFERENCES items,
    number INTEGER NOT NULL,  -- in a match its first player's, in an import its place; from 0
    player INTEGER REFERENCES players,  -- NULL where a team shared the sheet
    team TEXT NOT NULL,
    handicap INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('bowled', 'absentee', 'vacancy')),
    date TEXT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    entries TEXT NOT NULL,  -- empty where only the total is known
    total INTEGER NOT NULL,
    file TEXT NOT NULL,
    place TEXT NOT NULL,  -- sheet and line in that file
    columns TEXT NOT NULL,  -- JSON: the row's other cells, by title
    void INTEGER NOT NULL DEFAULT 0,
    original TEXT,  -- JSON: the name, date, entries and total that its file had, once corrected
    UNIQUE (item, number)
);

-- The games of matches get their numbers, teams and handicaps from the logs afterwards.
INSERT INTO new_games
SELECT id, item, row_number() OVER (PARTITION BY item ORDER BY id) - 1, player, team, 0, 'bowled',
    date, game, options, coalesce((SELECT rules_version FROM matches WHERE matches.id = item), 1),
    entries, total, file, place, '{}', 0, NULL
FROM games;

DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_date ON games (date);

-- Over, but not played out. Matches of format 1 get it from their logs afterwards.
ALTER TABLE matches ADD COLUMN broken_off INTEGER NOT NULL DEFAULT 0;

-- Taken off the start page.
ALTER TABLE house_rules ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
