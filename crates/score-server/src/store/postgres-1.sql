-- The layout of sqlite-1.sql, which explains it, in PostgreSQL's words.
CREATE TABLE nicknames (name_key TEXT PRIMARY KEY, owner TEXT NOT NULL);
CREATE INDEX nicknames_by_owner ON nicknames (owner);

CREATE TABLE claims (claim TEXT PRIMARY KEY);

CREATE TABLE scores (
    id          BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    board       TEXT COLLATE "C" NOT NULL,
    time_ms     BIGINT NOT NULL,
    name_key    TEXT   NOT NULL REFERENCES nicknames,
    nickname    TEXT   NOT NULL,
    comment     TEXT   NOT NULL,
    bbbv        BIGINT NOT NULL,
    accepted_at BIGINT NOT NULL
);
CREATE INDEX scores_by_time ON scores (board, time_ms, id);
CREATE INDEX scores_by_name ON scores (name_key, board, time_ms, id);

CREATE TABLE replays (
    score     BIGINT PRIMARY KEY REFERENCES scores ON DELETE CASCADE,
    recording BYTEA NOT NULL
);

CREATE TABLE tallies (
    board   TEXT COLLATE "C" NOT NULL,
    from_ms BIGINT  NOT NULL,
    scores  INTEGER NOT NULL,
    version BIGINT  NOT NULL,
    PRIMARY KEY (board, from_ms)
);

-- Once a statement, and in the key's order, so that two deletions cannot deadlock.
CREATE FUNCTION tally() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tallies
    SELECT board, time_ms / 1000 * 1000, count(*) * TG_ARGV[0]::INTEGER, 1
    FROM changed GROUP BY 1, 2 ORDER BY 1, 2
    ON CONFLICT (board, from_ms) DO UPDATE
    SET scores = tallies.scores + excluded.scores, version = tallies.version + 1;
    RETURN NULL;
END $$;

CREATE TRIGGER tally_insert AFTER INSERT ON scores REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION tally('1');

CREATE TRIGGER tally_delete AFTER DELETE ON scores REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION tally('-1');
