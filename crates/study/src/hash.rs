//! A protocol's hash, which names one version of it.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::protocol::Protocol;

impl Protocol {
    /// SHA-256 of everything but `hash` itself.
    pub fn computed_hash(&self) -> String {
        digest(&self.unhashed())
    }

    /// Whether `hash` is truly this protocol's.
    pub fn matches_its_hash(&self) -> bool {
        let mut json = self.unhashed();
        if digest(&json) == self.hash {
            return true;
        }
        // JavaScript and R save `1.0` as `1`, and only a director's settings have no type to undo that.
        restore_points(&mut json, false);
        digest(&json) == self.hash
    }

    fn unhashed(&self) -> Value {
        let mut json = json!(self);
        json["hash"] = json!("");
        json
    }
}

fn digest(json: &Value) -> String {
    format!("{:x}", Sha256::digest(json.to_string()))
}

fn restore_points(json: &mut Value, is_setting: bool) {
    match json {
        Value::Number(number) if is_setting => *json = json!(number.as_f64()),
        Value::Array(values) => values.iter_mut().for_each(|it| restore_points(it, is_setting)),
        Value::Object(fields) => {
            for (name, value) in fields {
                restore_points(value, is_setting || name == "settings");
            }
        }
        _ => {}
    }
}
