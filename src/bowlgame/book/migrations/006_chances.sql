-- Whether the board shows each side's chance to win.

ALTER TABLE matches ADD COLUMN shows_chances INTEGER NOT NULL DEFAULT 0;
