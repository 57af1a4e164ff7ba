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
