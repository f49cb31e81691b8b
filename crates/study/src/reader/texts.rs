//! The links and pictures in a protocol's texts.

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::{fields::Fields, reading::Reading};
use crate::markdown::{Reference, is_harmless, references};

const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];
const MAX_PICTURE_BYTES: usize = 16 << 20;
const MAX_PICTURES: usize = 200;

/// Leaves the pictures of `text` with `reading`, and blames its mistakes on `key`.
pub fn take_in(fields: &Fields, key: &str, text: &str, reading: &Reading) {
    for reference in references(text) {
        match reference {
            Reference::Link(address) if !is_harmless(&address) => fields.blame(
                key,
                format!("the link to `{address:.80}` would not work; write a whole address that begins with https:// or mailto:"),
            ),
            Reference::Link(_) => {}
            Reference::Picture(name) => {
                if let Err(error) = keep_picture(&name, reading) {
                    fields.blame(key, format!("the picture `{name:.80}`: {error:#}"));
                }
            }
        }
    }
}

fn keep_picture(name: &str, reading: &Reading) -> Result<()> {
    let mut pictures = reading.pictures.borrow_mut();
    if pictures.contains_key(name) {
        return Ok(());
    }
    ensure!(
        !name.contains("//") && !name.starts_with("data:"),
        "another site would see who takes part; save it beside the protocol, and name that file"
    );
    ensure!(
        !name.starts_with('/') && !name.contains(':'),
        "every log would hold this path; put it beside the protocol"
    );
    ensure!(pictures.len() < MAX_PICTURES, "there are too many; keep to {MAX_PICTURES}");
    let ending = name
        .rsplit_once('.')
        .map(|(_, it)| it.to_lowercase())
        .filter(|it| PICTURES.contains(&&**it));
    let ending = ending.with_context(|| format!("save it as one of: {}", PICTURES.join(", ")))?;
    let bytes = reading.surroundings.read(&name.replace("%20", " "), MAX_PICTURE_BYTES)?;
    let address = format!("pictures/{:.16}.{ending}", format!("{:x}", Sha256::digest(&bytes)));
    reading.assets.borrow_mut().insert(address.clone(), bytes);
    pictures.insert(name.to_owned(), address);
    Ok(())
}
