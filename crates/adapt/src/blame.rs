//! Finds where in some JSON a mistake lies, by trying its parts alone. Tracking the path while
//! reading would take the package for JavaScript over its 100 KB.

use serde_json::{Error, Value, json};

/// Keeps the search quick in a huge object.
const MOST_SUSPECTS: usize = 100;

/// The path, such as `grid.start`, to the smallest part of `given` that `read` refuses with `error`.
pub fn blame(given: &Value, error: &Error, read: &dyn Fn(Value) -> Option<Error>) -> String {
    let fails = |part: Value| read(part).is_some_and(|it| it.to_string() == error.to_string());
    // An unknown name fails whatever it holds.
    let fields = given.as_object().filter(|_| !fails(json!({})));
    let mut suspects = fields.into_iter().flatten().take(MOST_SUSPECTS);
    let Some((name, value)) = suspects.find(|(name, value)| fails(json!({ *name: value }))) else {
        return String::new();
    };
    match blame(value, error, &|part| read(json!({ name: part }))).as_str() {
        "" => name.clone(),
        within => format!("{name}.{within}"),
    }
}
