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

-- A club's terms, members, attendance and cash.

-- A price, a setting and a membership hold from their date until they are changed.
CREATE TABLE prices (
    date TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    cents INTEGER NOT NULL,
    others INTEGER NOT NULL,  -- whether everybody else pays this fine
    PRIMARY KEY (date, key)
);

WITH listed AS (
    SELECT date, 'pudel' AS key, pudel AS cents FROM evenings
    UNION ALL SELECT date, 'last', last FROM evenings
    UNION ALL SELECT date, 'nine', nine FROM evenings
    UNION ALL SELECT date, 'kranz', kranz FROM evenings
)
INSERT INTO prices SELECT date, key, key, cents, 0
FROM (SELECT *, lag(cents, 1, 0) OVER (PARTITION BY key ORDER BY date) AS earlier FROM listed)
WHERE cents != earlier;

CREATE TABLE new_evenings (id INTEGER PRIMARY KEY, date TEXT NOT NULL UNIQUE);
INSERT INTO new_evenings SELECT id, date FROM evenings;
DROP TABLE evenings;
ALTER TABLE new_evenings RENAME TO evenings;

CREATE TABLE settings (
    date TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (date, key)
);

CREATE TABLE memberships (
    date TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    is_member INTEGER NOT NULL,
    PRIMARY KEY (date, player)
);

CREATE TABLE attendance (
    evening INTEGER NOT NULL REFERENCES evenings,
    player INTEGER NOT NULL REFERENCES players,
    presence TEXT NOT NULL CHECK (presence IN ('present', 'absent', 'unexcused')),
    PRIMARY KEY (evening, player)
);

-- Fines, and money that changed hands. A fine has the price of its day, so it stores no amount.
CREATE TABLE lines (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,  -- the same in every copy of the book, and in a repeated request
    created TEXT NOT NULL,
    date TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('fine', 'payment', 'debt', 'expense', 'income', 'opening')),
    player INTEGER REFERENCES players,
    text TEXT NOT NULL,
    cents INTEGER NOT NULL,
    times INTEGER NOT NULL,
    cancelled INTEGER NOT NULL,
    CHECK ((player IS NOT NULL) = (kind IN ('fine', 'payment', 'debt')))
);
CREATE INDEX lines_by_date ON lines (date);

CREATE TABLE closed_years (year INTEGER NOT NULL UNIQUE);

-- No facts, and in no export: the sums of past years. Every change to a year drops its row.
CREATE TABLE cached_sums (year INTEGER PRIMARY KEY, sums TEXT NOT NULL);

-- What was typed in afterwards, in place of a log: nothing, the `results`, or just the `losers`.
ALTER TABLE matches ADD COLUMN typed TEXT NOT NULL DEFAULT ''
    CHECK (typed IN ('', 'results', 'losers'));

CREATE TABLE throw_offs (
    match INTEGER NOT NULL REFERENCES matches,
    side INTEGER NOT NULL,
    counts TEXT NOT NULL,  -- a count for each round, with spaces
    PRIMARY KEY (match, side)
) WITHOUT ROWID;

-- Who loses is now a setting, so a player's row says who stayed to the end of a match that was
-- played out. This keeps every last place, and the logs complete it afterwards.
ALTER TABLE match_players RENAME COLUMN last TO stayed;
UPDATE match_players SET stayed = 1 WHERE (match, side) IN (
    SELECT better.match, better.number FROM match_players loser
    JOIN sides worst ON worst.match = loser.match AND worst.number = loser.side
    JOIN sides better ON better.match = loser.match AND better.place < worst.place
    WHERE loser.stayed AND NOT better.has_left
);

-- Seasons, and the results of their fixtures. A change adds a version, and the newest one holds.

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    is_single INTEGER NOT NULL  -- one team match, which needs no season
);

CREATE TABLE season_versions (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    season INTEGER NOT NULL REFERENCES seasons,
    at TEXT NOT NULL,
    week INTEGER NOT NULL,  -- 0 for the season's definition
    home TEXT NOT NULL,  -- the fixture's home side
    content TEXT NOT NULL  -- JSON: the definition, or the fixture's cells as they were typed
);
CREATE INDEX versions_by_season ON season_versions (season, week);

-- The matches that were scored at the lane for a fixture.
CREATE TABLE fixture_matches (
    match INTEGER PRIMARY KEY REFERENCES matches,
    season INTEGER NOT NULL REFERENCES seasons,
    week INTEGER NOT NULL,
    home TEXT NOT NULL,
    game INTEGER NOT NULL,  -- which of the night's, from 0
    names TEXT NOT NULL  -- JSON: what the season calls each of the match's first players
);

-- A club's game has its rules in the club's own words, and each match keeps those of its day.

ALTER TABLE house_rules ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN description TEXT NOT NULL DEFAULT '';

-- Whether the board shows each side's chance to win.

ALTER TABLE matches ADD COLUMN shows_chances INTEGER NOT NULL DEFAULT 0;
