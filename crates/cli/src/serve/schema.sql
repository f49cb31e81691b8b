CREATE TABLE study (name TEXT NOT NULL, places INTEGER NOT NULL) STRICT;

CREATE TABLE participants (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    -- SHA-256 of the secret that their browser made.
    key TEXT NOT NULL UNIQUE,
    person TEXT,
    place INTEGER NOT NULL,
    simulated INTEGER NOT NULL,
    finish TEXT,
    entries INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    -- Seconds since 1970.
    heard_at REAL NOT NULL
) STRICT;
CREATE INDEX by_person ON participants (person);
CREATE INDEX by_place ON participants (simulated, place, finish, heard_at, person);

CREATE TABLE entries (
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    position INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (participant, position)
) STRICT;
