//! `[games.NAME]`: a folder with a web game of the researcher's own.

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use tightrope_determinism::Seed;
use tightrope_log::Setup;

use super::{
    fields::Fields,
    reading::{Assets, Reading},
};
use crate::protocol::OwnGame;

/// The script that a game may import to talk to the study.
pub const CLIENT: &str = include_str!("../../client/tightrope.js");
const CLIENT_FILE: &str = "tightrope.js";
const PAGE: &str = "index.html";
const MAX_FILES: usize = 10_000;
const MAX_BYTES: usize = 512 << 20;
const USUAL_ROUND_MINUTES: f64 = 10.0;

/// Leaves each game with `reading`. `protocol` is the text of the protocol itself.
pub fn read_all(fields: &mut Fields, reading: &Reading, protocol: &str) {
    fields.named_tables("games", |given, fields| {
        let name = given.trim().to_lowercase();
        let game = own_game(fields, given, reading, protocol);
        if reading.surroundings.check(Setup::new(&name, "fixed", Seed::new(0))).is_ok() {
            return fields
                .blame("path", format!("`{name}` is one of our games; give yours another name"));
        }
        if name.len() > 40 || name.contains(|it: char| !it.is_alphanumeric() && !"-_".contains(it))
        {
            fields.blame(
                "path",
                "a game's name goes into tables; use up to 40 letters, digits and hyphens",
            );
        }
        reading.own_games.borrow_mut().insert(name, game);
    });
}

fn own_game(fields: &mut Fields, name: &str, reading: &Reading, protocol: &str) -> Option<OwnGame> {
    let title = fields.text("title").unwrap_or(name.to_owned());
    let is_time = |it: &f64| *it > 0.0 && *it <= 60.0;
    let round_minutes =
        fields.checked("round_minutes", "a number above 0, and at most 60", is_time);
    let folder = fields.required("path", "my-game")?;
    let files = files(&folder, reading, protocol)
        .and_then(|files| check_page(name, &files, reading).map(|()| files));
    let mut files = (files.with_context(|| reading.surroundings.describe(&folder)))
        .map_err(|error| fields.blame("path", format!("{error:#}")))
        .ok()?;
    let mut hasher = Sha256::new();
    for (name, bytes) in &files {
        hasher.update(format!("{name}\0{}\0", bytes.len()));
        hasher.update(bytes);
    }
    let hash = format!("{:x}", hasher.finalize());
    let game = OwnGame { hash, title, round_minutes: round_minutes.unwrap_or(USUAL_ROUND_MINUTES) };
    files.entry(CLIENT_FILE.to_owned()).or_insert(CLIENT.into());
    let placed =
        files.into_iter().map(|(name, bytes)| (format!("{}/{name}", game.folder()), bytes));
    reading.assets.borrow_mut().extend(placed);
    reading.note(format!("`{name}` is your own game, so its logs cannot be verified by replay, and a pilot uses a model player"));
    Some(game)
}

fn files(folder: &str, reading: &Reading, protocol: &str) -> Result<Assets> {
    let names = reading
        .surroundings
        .list(folder)?
        .context("this is no folder; name the one that holds the game's index.html")?;
    if !names.iter().any(|it| it == PAGE) {
        match names.iter().find(|it| it.to_lowercase().ends_with(".html")) {
            Some(page) if page.contains('/') => {
                bail!("it has no index.html, but it has {page}; name the folder that holds that")
            }
            Some(page) => bail!("it has no index.html; rename {page} to that"),
            None => bail!("it has no index.html; name the folder of the game's web export"),
        }
    }
    ensure!(
        names.len() <= MAX_FILES,
        "it has over {MAX_FILES} files; name the folder of the game's web export alone"
    );
    let (mut files, mut total) = (Assets::new(), 0);
    for name in names {
        let bytes = reading
            .surroundings
            .read(&format!("{folder}/{name}"), MAX_BYTES)
            .context(name.clone())?;
        total += bytes.len();
        ensure!(total <= MAX_BYTES, "it holds over {} MiB; make the game smaller", MAX_BYTES >> 20);
        ensure!(
            !bytes.ends_with(protocol.as_bytes()) && !name.ends_with("study.sqlite"),
            "all that it holds would be published, and that includes {name}; give the game a folder of its own"
        );
        files.insert(name, bytes);
    }
    Ok(files)
}

/// Finds the scripts that a game's page names and would not get.
fn check_page(name: &str, files: &Assets, reading: &Reading) -> Result<()> {
    let page = String::from_utf8_lossy(&files[PAGE]);
    let uncommented = page.split("<!--").map(|part| part.rsplit("-->").next().unwrap_or(part));
    let tags = uncommented
        .flat_map(|part| part.split("<script").skip(1))
        .filter_map(|it| it.split('>').next());
    let sources = tags.filter_map(|tag| {
        tag.split(" src=")
            .nth(1)?
            .trim_start_matches(['"', '\''])
            .split(['"', '\'', '?', '#'])
            .next()
    });
    for source in sources {
        let file = source.trim_start_matches("./").replace("%20", " ");
        if source.starts_with("//") || source.contains(':') {
            reading.note(format!("`{name}` loads {source:.100} from another site, which then sees your participants' addresses"));
        } else if source.starts_with('/') {
            bail!(
                "index.html loads {source:.100} from the top of the site, where the game will not be; export it with relative addresses, as `base: \"./\"` does in Vite"
            );
        } else if !files.contains_key(&file) && file != CLIENT_FILE && !file.contains([' ', '%']) {
            bail!(
                "index.html loads {source:.100}, which is not in the folder or is in `node_modules`; copy it there, and mind the letter case"
            );
        }
    }
    Ok(())
}
