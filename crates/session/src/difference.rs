use serde_json::Value;

/// The field in which a director says why it made a change during play.
const WORDING: &str = "reason";

/// Finds the first place where a recorded value and a replayed one differ, and says how.
///
/// `1` and `1.0` count as the same, since other programs save one as the other.
pub fn describe(place: &str, recorded: &Value, replayed: &Value) -> Option<String> {
    match (recorded, replayed) {
        (Value::Object(ours), Value::Object(theirs)) => {
            let names = ours.keys().chain(theirs.keys()).map(String::as_str);
            // The outcome is what a reader cares about; a checksum says only that something differs.
            let between = names.filter(|name| ![WORDING, "won", "checksums"].contains(name));
            ["won"].into_iter().chain(between).chain(["checksums"]).find_map(|name| {
                let inner =
                    if place.is_empty() { name.to_owned() } else { format!("{place}.{name}") };
                describe(&inner, &recorded[name], &replayed[name])
            })
        }
        (Value::Array(ours), Value::Array(theirs)) => (0..ours.len().max(theirs.len()))
            .find_map(|at| describe(&format!("{place}[{at}]"), &recorded[at], &replayed[at])),
        (Value::Number(ours), Value::Number(theirs)) if ours.as_f64() == theirs.as_f64() => None,
        _ if recorded == replayed => None,
        _ => Some(format!(
            "`{place}` is {} in the log but {} on replay",
            brief(recorded),
            brief(replayed)
        )),
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
