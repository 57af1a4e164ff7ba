-- A released migration never changes. Dates and times are ISO 8601, money is in cents.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE  -- the name without case and Unicode form
);

-- So that a file which still has an old spelling is imported to the same player.
CREATE TABLE former_names (
    key TEXT NOT NULL PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
);

CREATE TABLE house_rules (
    key TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL
);

CREATE TABLE evenings (
    id INTEGER PRIMARY KEY,
    date TEXT NOT NULL UNIQUE,
    pudel INTEGER NOT NULL,
    last INTEGER NOT NULL,
    nine INTEGER NOT NULL,
    kranz INTEGER NOT NULL
);

-- Matches and imports share one run of numbers. An import is an item without a match.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,  -- the same in every copy of the book
    created TEXT NOT NULL,
    void INTEGER NOT NULL,
    request_id TEXT UNIQUE
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY REFERENCES items,
    evening INTEGER NOT NULL REFERENCES evenings,
    lane TEXT NOT NULL,
    game TEXT NOT NULL,
    options TEXT NOT NULL,  -- JSON, with every option and not only the changed ones
    house_name TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    lineup TEXT NOT NULL,  -- JSON: the sides and handicaps at the start
    revision INTEGER NOT NULL,
    over INTEGER NOT NULL
);
CREATE INDEX matches_by_evening ON matches (evening);
CREATE INDEX matches_by_lane ON matches (lane);
CREATE INDEX open_matches ON matches (id) WHERE NOT over;

CREATE TABLE entries (
    match INTEGER NOT NULL REFERENCES matches,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('shot', 'fix', 'join', 'leave', 'end', 'undo')),
    thrower INTEGER,  -- match_players.number
    seat INTEGER,
    turn INTEGER,
    text TEXT NOT NULL,
    request_id TEXT,
    PRIMARY KEY (match, revision),
    UNIQUE (match, request_id)
) WITHOUT ROWID;

CREATE TRIGGER entries_stay BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER entries_stay_as_written BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

-- The tables below hold results as they were scored, so that no later release rescores them.

CREATE TABLE sides (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    team TEXT NOT NULL,
    score INTEGER NOT NULL,
    handicap INTEGER NOT NULL,
    place INTEGER NOT NULL,
    has_left INTEGER NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

CREATE TABLE match_players (
    match INTEGER NOT NULL REFERENCES matches,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    side INTEGER,  -- NULL after a join that was taken back
    pudel INTEGER NOT NULL,
    nines INTEGER NOT NULL,
    kraenze INTEGER NOT NULL,
    last INTEGER NOT NULL,  -- whether this player pays for the last place
    others_nines INTEGER NOT NULL,  -- thrown while this player was there
    others_kraenze INTEGER NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;

-- Complete games, from matches and imports alike.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    item INTEGER NOT NULL REFERENCES items,
    player INTEGER REFERENCES players,
    team TEXT NOT NULL,
    date TEXT,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    entries TEXT NOT NULL,  -- empty where only the total is known
    total INTEGER NOT NULL,
    file TEXT NOT NULL,
    place TEXT NOT NULL  -- sheet and line in that file
);
CREATE INDEX games_by_item ON games (item);

-- Who made each entry of a shared sheet.
CREATE TABLE throwers (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
