-- All that the library lists, so that opening it reads no match. Side 0 is White.
CREATE TABLE matches (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Whose library it is in. No player has 0, which keeps no score.
    player      INTEGER NOT NULL,
    fingerprint TEXT    NOT NULL,
    moves       INTEGER NOT NULL,
    played_at   INTEGER NOT NULL,
    length      INTEGER NOT NULL,
    name_0      TEXT    NOT NULL,
    name_1      TEXT    NOT NULL,
    score_0     INTEGER NOT NULL,
    score_1     INTEGER NOT NULL,
    -- NULL leaves it to own_names.
    own_side    INTEGER,
    helped      INTEGER NOT NULL,
    reviewed    INTEGER NOT NULL DEFAULT 0,
    -- How many decisions each side had, and the equity that they lost.
    plays_0     INTEGER NOT NULL DEFAULT 0,
    play_loss_0 REAL    NOT NULL DEFAULT 0,
    cubes_0     INTEGER NOT NULL DEFAULT 0,
    cube_loss_0 REAL    NOT NULL DEFAULT 0,
    plays_1     INTEGER NOT NULL DEFAULT 0,
    play_loss_1 REAL    NOT NULL DEFAULT 0,
    cubes_1     INTEGER NOT NULL DEFAULT 0,
    cube_loss_1 REAL    NOT NULL DEFAULT 0,
    UNIQUE (player, fingerprint)
) STRICT;

CREATE TABLE match_records (
    match  INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    record BLOB NOT NULL
) STRICT;

CREATE TABLE match_reviews (
    match  INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    review BLOB NOT NULL
) STRICT;

-- Both sides' errors, since the player may say later which side was theirs.
CREATE TABLE slips (
    match    INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side     INTEGER NOT NULL,
    position TEXT    NOT NULL,
    kind     INTEGER NOT NULL,
    loss     REAL    NOT NULL,
    PRIMARY KEY (match, side, position)
) STRICT;

CREATE TABLE own_names (
    player INTEGER NOT NULL,
    name   TEXT    NOT NULL,
    PRIMARY KEY (player, name)
) STRICT;
