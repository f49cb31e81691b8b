use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::type_names::in_plain_words;

/// A director's settings. Which names exist depends on the director.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settings(Map<String, Value>);

/// A setting that a director cannot use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("setting `{place}`: {problem}")]
pub struct SettingsError {
    place: String,
    problem: String,
}

impl SettingsError {
    /// `place` is a dotted path. `problem` should say what would be right.
    pub fn new(place: impl ToString, problem: impl ToString) -> Self {
        Self { place: place.to_string(), problem: problem.to_string() }
    }
}

impl Settings {
    /// The most bytes that a settings file may have.
    pub const MAX_BYTES: usize = 1 << 20;

    /// The fields of a struct, as settings.
    pub(crate) fn of(fields: &impl Serialize) -> Self {
        Self(json!(fields).as_object().cloned().unwrap_or_default())
    }

    /// Whether `name` has been set.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// One value, if it has been set.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Takes one value away.
    pub fn unset(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Sets one value.
    pub fn set(&mut self, name: &str, value: impl Serialize) {
        self.0.insert(name.to_owned(), json!(value));
    }

    /// Reads the settings as a `T`, taking what is left out, at any depth, from `T::default()`.
    ///
    /// The defaults are written back, so that a log shows every value in force.
    pub fn resolve<T: Default + Serialize + DeserializeOwned>(
        &mut self,
    ) -> Result<T, SettingsError> {
        let mut merged = json!(T::default());
        overlay(&mut merged, Value::Object(self.0.clone()));
        let resolved = serde_path_to_error::deserialize(&merged)
            .map_err(|error| SettingsError::new(error.path(), in_plain_words(error.inner())))?;
        *self = Self::of(&merged);
        Ok(resolved)
    }

    /// For a director that wraps another: resolves the fields of `T`, and has `build` take the rest.
    pub fn resolve_beside<T: Default + Serialize + DeserializeOwned, D>(
        &mut self,
        build: impl FnOnce(&mut Self) -> Result<D, SettingsError>,
    ) -> Result<(T, D), SettingsError> {
        let mut own = Self::of(&T::default());
        for (name, value) in &mut own.0 {
            *value = self.0.remove(name).unwrap_or(value.take());
        }
        let built = own.resolve().and_then(|resolved| Ok((resolved, build(self)?)));
        self.extend(own);
        built
    }

    /// Sets each of `others`.
    pub fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }
}

fn overlay(base: &mut Value, given: Value) {
    match (base, given) {
        (Value::Object(base), Value::Object(given)) => {
            for (name, value) in given {
                overlay(base.entry(name).or_insert(Value::Null), value);
            }
        }
        (base, given) => *base = given,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Outer {
        inner: Inner,
    }

    #[derive(Debug, Default, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Inner {
        a: u8,
        b: u8,
    }

    #[test]
    fn nested_defaults_are_filled_in_and_recorded() {
        let mut settings = Settings::default();
        settings.set("inner", json!({"b": 2}));
        assert_eq!(settings.resolve::<Outer>().unwrap().inner.b, 2);
        assert_eq!(json!(settings), json!({"inner": {"a": 0, "b": 2}}));
    }

    #[test]
    fn a_value_of_the_wrong_kind_is_reported_without_rusts_name_for_its_type() {
        let mut settings = Settings::default();
        settings.set("inner", json!({"a": 0.5}));
        let message = settings.resolve::<Outer>().unwrap_err().to_string();
        assert!(message.ends_with("expected a whole number up to 255"), "{message}");
    }

    #[test]
    fn a_misspelt_name_is_reported_with_the_right_ones() {
        let mut settings = Settings::default();
        settings.set("inner", json!({"c": 2}));
        let message = settings.resolve::<Outer>().unwrap_err().to_string();
        assert_eq!(message, "setting `inner.c`: unknown field `c`, expected `a` or `b`");
    }
}
