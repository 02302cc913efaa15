-- Positions that come back until they are solved quickly.
CREATE TABLE practice (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    position BLOB    NOT NULL UNIQUE,
    tries    INTEGER NOT NULL DEFAULT 0,
    -- How often in a row it was solved.
    streak   INTEGER NOT NULL DEFAULT 0,
    -- Seconds since 1970, or NULL once it is learnt.
    due      INTEGER
) STRICT;

-- The latest game that was searched for such positions.
CREATE TABLE practice_source (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    game INTEGER NOT NULL
) STRICT;
