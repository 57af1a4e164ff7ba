-- A club's game has its rules in the club's own words, and each match keeps those of its day.

ALTER TABLE house_rules ADD COLUMN description TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN description TEXT NOT NULL DEFAULT '';
