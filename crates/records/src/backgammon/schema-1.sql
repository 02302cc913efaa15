CREATE TABLE players (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    -- The name in lower case: SQLite itself folds only ASCII.
    name_key TEXT NOT NULL UNIQUE,
    settings TEXT
) STRICT;

CREATE TABLE games (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    uid         TEXT    NOT NULL,
    finished_at INTEGER NOT NULL,
    player_won  INTEGER NOT NULL,
    -- 1 for a plain win, 2 for a gammon, 3 for a backgammon.
    kind        INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    won_match   INTEGER NOT NULL,
    PRIMARY KEY (player, uid)
) STRICT;
