CREATE TABLE current_game (
    id    INTEGER PRIMARY KEY CHECK (id = 1),
    state BLOB NOT NULL
) STRICT;

CREATE TABLE games (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    uid         INTEGER NOT NULL UNIQUE,
    width       INTEGER NOT NULL,
    height      INTEGER NOT NULL,
    mines       INTEGER NOT NULL,
    mode        TEXT    NOT NULL,
    finished_at INTEGER NOT NULL,
    won         INTEGER NOT NULL,
    ranked      INTEGER NOT NULL,
    paused      INTEGER NOT NULL,
    nickname    TEXT    NOT NULL,
    comment     TEXT    NOT NULL,
    time_ms     INTEGER NOT NULL,
    bbbv        INTEGER NOT NULL,
    solved_bbbv INTEGER NOT NULL,
    left_clicks  INTEGER NOT NULL,
    right_clicks INTEGER NOT NULL,
    chords      INTEGER NOT NULL,
    no_flags    INTEGER NOT NULL,
    -- The clearing that hides this game until it is undone or made final.
    clearing    INTEGER
) STRICT;

CREATE INDEX games_by_category ON games (width, height, mines, mode) WHERE clearing IS NULL;
CREATE INDEX games_by_time ON games (width, height, mines, mode, time_ms)
    WHERE won AND ranked AND clearing IS NULL;
CREATE INDEX games_by_clearing ON games (clearing) WHERE clearing IS NOT NULL;

-- Apart from the games, so that lists never page recordings in.
CREATE TABLE recordings (
    game  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE daily (
    day       INTEGER PRIMARY KEY,
    first_uid INTEGER NOT NULL,
    won       INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE outbox (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    nickname  TEXT NOT NULL,
    comment   TEXT NOT NULL,
    recording BLOB NOT NULL
) STRICT;
