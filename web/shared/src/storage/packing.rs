//! A stored value is `1:` (the format), then JSON under zlib and Base64. zlib's checksum shows damage.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Serialize, de::DeserializeOwned};

const FORMAT: &str = "1:";
const COMPRESSION: u8 = 4;
const MAX_ENTRY_BYTES: usize = 32 << 20;

pub fn pack(value: &impl Serialize) -> String {
    let json = serde_json::to_vec(value).expect("logs have string keys only");
    FORMAT.to_owned() + &BASE64.encode(compress_to_vec_zlib(&json, COMPRESSION))
}

pub fn unpack<T: DeserializeOwned>(packed: &str) -> Option<T> {
    let compressed = BASE64.decode(packed.strip_prefix(FORMAT)?).ok()?;
    let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_ENTRY_BYTES).ok()?;
    serde_json::from_str(str::from_utf8(&json).ok()?).ok()
}
