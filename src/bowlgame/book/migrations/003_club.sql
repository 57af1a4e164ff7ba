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
