CREATE TABLE study (
    name TEXT NOT NULL,
    -- The keys of `person_hash` and of tickets.
    person_key TEXT NOT NULL,
    ticket_key TEXT NOT NULL
) STRICT;

-- Each version that has been served.
CREATE TABLE protocols (hash TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

-- Every id and entry, as UTF-8. No row is ever deleted or resized: see texts.rs.
CREATE TABLE texts (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL) STRICT;

CREATE TABLE participants (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    -- SHA-256 of the secret that their browser made.
    key TEXT NOT NULL UNIQUE,
    -- A row of `texts`.
    person INTEGER,
    person_hash TEXT,
    -- The hash of the version that they joined under.
    protocol TEXT NOT NULL,
    -- Their conditions' names in order, as a JSON list.
    conditions TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    finish TEXT,
    -- Why the protocol's rules leave a finished log out.
    excluded TEXT,
    entries INTEGER NOT NULL DEFAULT 0,
    rounds INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0,
    -- Seconds since 1970.
    heard_at REAL NOT NULL
) STRICT;
CREATE INDEX by_person ON participants (person_hash);
CREATE INDEX by_conditions ON participants (simulated, conditions, finish, excluded, heard_at, person_hash);

CREATE TABLE entries (
    participant INTEGER NOT NULL,
    position INTEGER NOT NULL,
    -- A row of `texts`.
    json INTEGER NOT NULL,
    PRIMARY KEY (participant, position)
) STRICT, WITHOUT ROWID;

-- So that a browser cannot send an erased log again.
CREATE TABLE erased_keys (key TEXT PRIMARY KEY, reason TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- People who withdrew after failing or finishing.
CREATE TABLE turned_away (person_hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
