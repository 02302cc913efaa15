CREATE TABLE nicknames (
    name_key TEXT PRIMARY KEY,
    -- The SHA-256 of the owner's token.
    owner    TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX nicknames_by_owner ON nicknames (owner);

-- What may score only once. Claims outlive their scores.
CREATE TABLE claims (claim TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE scores (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    board       TEXT    NOT NULL,
    time_ms     INTEGER NOT NULL,
    name_key    TEXT    NOT NULL REFERENCES nicknames,
    nickname    TEXT    NOT NULL,
    comment     TEXT    NOT NULL,
    bbbv        INTEGER NOT NULL,
    accepted_at INTEGER NOT NULL
);
CREATE INDEX scores_by_time ON scores (board, time_ms, id);
CREATE INDEX scores_by_name ON scores (name_key, board, time_ms, id);

CREATE TABLE replays (
    score     INTEGER PRIMARY KEY REFERENCES scores ON DELETE CASCADE,
    recording BLOB NOT NULL
);

-- How many scores fall in each whole second. A rank, or the start of a page,
-- is a sum of these and a count within one second.
CREATE TABLE tallies (
    board   TEXT    NOT NULL,
    from_ms INTEGER NOT NULL,
    scores  INTEGER NOT NULL,
    -- Grows with each change to that second. Only older servers, which may share the database, read it.
    version INTEGER NOT NULL,
    PRIMARY KEY (board, from_ms)
) WITHOUT ROWID;

CREATE TRIGGER tally_insert AFTER INSERT ON scores BEGIN
    INSERT INTO tallies VALUES (new.board, new.time_ms / 1000 * 1000, 1, 1)
    ON CONFLICT (board, from_ms) DO UPDATE SET scores = scores + 1, version = version + 1;
END;

CREATE TRIGGER tally_delete AFTER DELETE ON scores BEGIN
    UPDATE tallies SET scores = scores - 1, version = version + 1
    WHERE board = old.board AND from_ms = old.time_ms / 1000 * 1000;
END;
