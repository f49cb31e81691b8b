//! The one table that holds anything of a participant's own.
//!
//! When rows are deleted or resized, SQLite moves their neighbours between pages, and leaves copies
//! behind that `secure_delete` never reaches. So these are only added at the end, and erased by
//! writing zeros over them where they lie.

use rusqlite::{Connection, MAIN_DB, Result};

pub fn add(connection: &Connection, text: &str) -> Result<i64> {
    connection.prepare_cached("INSERT INTO texts (bytes) VALUES (?)")?.insert([text.as_bytes()])
}

pub fn get(connection: &Connection, id: i64) -> Result<String> {
    let mut query =
        connection.prepare_cached("SELECT CAST(bytes AS TEXT) FROM texts WHERE id = ?")?;
    query.query_row([id], |row| row.get(0))
}

pub fn erase(connection: &Connection, id: i64) -> Result<()> {
    let mut bytes = connection.blob_open(MAIN_DB, "texts", "bytes", id, false)?;
    bytes.write_at(&vec![0; bytes.len()], 0)?;
    bytes.close()
}
