-- Boards of the Day that were won after their day, which no streak counts.
CREATE TABLE late_wins (
    day INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL
) STRICT;
