-- What has happened since `current_game` was written, so that a save adds only what is new.
CREATE TABLE journal (
    place INTEGER PRIMARY KEY,
    entry BLOB NOT NULL
) STRICT;

-- A journal never outlasts the game that it continues.
CREATE TRIGGER game_replaced AFTER INSERT ON current_game BEGIN
    DELETE FROM journal;
END;
CREATE TRIGGER game_forgotten AFTER DELETE ON current_game BEGIN
    DELETE FROM journal;
END;
