-- Whatever can be changed has a history: a random word for each change, with spaces between.
-- It survives copying, so two books can tell which of them has changed a fact. A fact that is
-- taken back keeps its row and is marked as removed, or a copy would bring it back.
ALTER TABLE players ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE house_rules ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE items ADD COLUMN history TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN history TEXT NOT NULL DEFAULT '';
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

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    definition TEXT NOT NULL,  -- JSON, with the keys of its file
    removed INTEGER NOT NULL,
    history TEXT NOT NULL
);

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    key TEXT NOT NULL,  -- from the name under which they entered, and it never changes
    team TEXT NOT NULL,
    division TEXT NOT NULL,
    squad TEXT NOT NULL,
    lane INTEGER,
    reentries INTEGER NOT NULL,
    last_stage INTEGER,  -- of somebody who has withdrawn
    brackets INTEGER NOT NULL,  -- how many side brackets they want
    seats TEXT NOT NULL,  -- those that they have drawn, with spaces between
    in_pot INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    history TEXT NOT NULL,
    UNIQUE (tournament, key)
);

CREATE TABLE entrant_members (
    entrant INTEGER NOT NULL REFERENCES entrants,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    average TEXT,  -- a fraction, such as 371/2
    history TEXT NOT NULL,
    PRIMARY KEY (entrant, number)
);
CREATE INDEX entrants_by_person ON entrant_members (player);

-- A score that was written down. It wins over the lane's, and without pins it blanks that.
CREATE TABLE entrant_scores (
    entrant INTEGER NOT NULL REFERENCES entrants,
    stage INTEGER NOT NULL,
    round INTEGER NOT NULL,
    game INTEGER NOT NULL,
    member INTEGER NOT NULL,
    pins INTEGER,
    clearing INTEGER,
    misses INTEGER,
    earlier TEXT NOT NULL,  -- the pins that it has had before, with spaces between
    removed INTEGER NOT NULL,
    history TEXT NOT NULL,
    PRIMARY KEY (entrant, stage, round, game, member)
);

CREATE TABLE entrant_rounds (
    entrant INTEGER NOT NULL REFERENCES entrants,
    stage INTEGER NOT NULL,
    round INTEGER NOT NULL,  -- -1 for a roll-off about the stage's standings
    opponent TEXT NOT NULL,  -- their key, once the match has begun
    roll_off TEXT NOT NULL,
    history TEXT NOT NULL,
    PRIMARY KEY (entrant, stage, round)
);

-- The matches that were scored at the lane. Each player's game is this one of the tournament.
CREATE TABLE tournament_matches (
    match INTEGER PRIMARY KEY REFERENCES matches,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    stage INTEGER NOT NULL,
    round INTEGER NOT NULL,
    game INTEGER NOT NULL
);

-- Lines get more kinds, a bank account beside the cash box, and ledgers beside the club's.
CREATE TABLE new_lines (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,  -- the same in every copy of the book, and in every bank statement
    created TEXT NOT NULL,
    date TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (
        kind IN ('fine', 'payment', 'debt', 'charge', 'expense', 'income', 'opening', 'transfer')
    ),
    player INTEGER REFERENCES players,
    text TEXT NOT NULL,
    cents INTEGER NOT NULL,
    times INTEGER NOT NULL,
    cancelled INTEGER NOT NULL,
    history TEXT NOT NULL DEFAULT '',
    in_absence INTEGER NOT NULL DEFAULT 0,  -- any other fine shows that its person was there
    in_bank INTEGER NOT NULL DEFAULT 0,
    season INTEGER REFERENCES seasons,  -- whose money it is, if not the club's
    week INTEGER NOT NULL DEFAULT 0,  -- of the season's envelope in which it came
    tournament INTEGER REFERENCES tournaments,
    team INTEGER REFERENCES teams,  -- whose envelope it was
    CHECK ((player IS NOT NULL) = (kind IN ('fine', 'payment', 'debt', 'charge'))),
    CHECK (NOT in_bank OR kind IN ('payment', 'expense', 'income', 'opening')),
    CHECK (season IS NULL OR tournament IS NULL),
    CHECK (coalesce(season, tournament) IS NULL OR kind = 'payment')
);
INSERT INTO new_lines (id, uid, created, date, kind, player, text, cents, times, cancelled)
SELECT id, uid, created, date, kind, player, text, cents, times, cancelled FROM lines;
DROP TABLE lines;
ALTER TABLE new_lines RENAME TO lines;
CREATE INDEX lines_by_date ON lines (date);

-- What the treasurer has said of a name on a bank statement.
CREATE TABLE payers (
    key TEXT NOT NULL,
    pays_in INTEGER NOT NULL,
    meaning TEXT NOT NULL CHECK (meaning IN ('person', 'club', 'box')),
    player INTEGER REFERENCES players,
    history TEXT NOT NULL,
    removed INTEGER NOT NULL,
    PRIMARY KEY (key, pays_in),
    CHECK ((player IS NOT NULL) = (meaning = 'person'))
);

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

CREATE INDEX games_by_person ON games (player);
CREATE INDEX payments_by_person ON lines (player) WHERE kind = 'payment';

-- A person's name is unique. For a namesake it has an addition, as in "Ada (Blues)", and
-- `short_name` is what a season calls them, where the team tells them apart.
ALTER TABLE players ADD COLUMN short_name TEXT;
CREATE INDEX namesakes ON players (short_name) WHERE short_name NOT NULL;

-- A season no longer stores names or a form's fields. The old rows are converted afterwards.
DROP INDEX versions_by_season;
ALTER TABLE season_versions RENAME TO old_season_versions;
ALTER TABLE fixture_matches RENAME TO old_fixture_matches;

CREATE TABLE teams (
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    former_keys TEXT NOT NULL DEFAULT '',  -- a line for each name that it has had
    history TEXT NOT NULL,
    UNIQUE (season, key)
);

-- A change adds a version of the season's definition or of one fixture, and the last one holds.
CREATE TABLE season_versions (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    season INTEGER NOT NULL REFERENCES seasons,
    at TEXT NOT NULL,
    week INTEGER NOT NULL,  -- 0 for the definition
    round INTEGER NOT NULL,  -- which of its teams' fixtures that day, from 0
    home INTEGER REFERENCES teams,  -- the fixture's home side
    declined INTEGER NOT NULL,  -- it came from another book, and has never held in this one
    content TEXT NOT NULL,  -- JSON, in which people and teams are numbers of the two tables below
    CHECK ((week = 0) = (home IS NULL))
);
CREATE INDEX versions_by_fixture ON season_versions (season, week, round, home);

CREATE TABLE version_teams (
    version INTEGER NOT NULL REFERENCES season_versions,
    number INTEGER NOT NULL,
    team INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (version, number)
) WITHOUT ROWID;

CREATE TABLE version_people (
    version INTEGER NOT NULL REFERENCES season_versions,
    number INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    team INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (version, number)
) WITHOUT ROWID;
CREATE INDEX versions_by_person ON version_people (player);

-- The matches that were scored at the lane. Their games belong to these teams in that week.
CREATE TABLE fixture_matches (
    match INTEGER PRIMARY KEY REFERENCES matches,
    season INTEGER NOT NULL REFERENCES seasons,
    week INTEGER NOT NULL,
    round INTEGER NOT NULL,
    game INTEGER NOT NULL,  -- which of the night's, from 0
    home INTEGER REFERENCES teams,  -- NULL where format 2 had lost the match's fixture
    guests INTEGER REFERENCES teams
);
CREATE INDEX matches_by_season ON fixture_matches (season, week);

-- A few words on a game, such as the ball or the oil pattern. It outlives a match's corrections.
CREATE TABLE game_notes (
    item INTEGER NOT NULL REFERENCES items,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    history TEXT NOT NULL,
    PRIMARY KEY (item, number)
);

-- How this copy of the book is used. No facts, and in no export.
CREATE TABLE local_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
