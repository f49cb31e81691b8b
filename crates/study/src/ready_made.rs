//! The protocols in `studies/`, for someone who has no checkout.

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../../studies/", $name)))),+]
    };
}

/// Each one's file name and text. They are named one by one, since a study's data may lie beside them.
pub const PROTOCOLS: &[(&str, &str)] = files![
    "difficulty-ratings.toml",
    "fighter-opponents.toml",
    "flow-yoked.toml",
    "maze-classifiers.toml",
    "maze-scenarios.toml",
    "platformer-mdp.toml",
    "platformer-mdp-free-choice.toml",
    "platformer-preferences.toml",
    "retention.toml",
    "roguelike-mdp.toml",
    "room-ratings.toml",
    "shooter-anfis.toml",
    "shooter-signal.toml",
    "target-told.toml",
];

/// The tables that they name, and the templates of published questionnaires.
pub const TABLES: &[(&str, &str)] = files![
    "instruments/demographics.csv",
    "instruments/difficulty.csv",
    "instruments/experience.csv",
    "instruments/noticed.csv",
    "instruments/opponent.csv",
    "instruments/pairs.csv",
    "instruments/engagement.csv",
    "templates/minipxi.csv",
    "templates/ues-short.csv",
    "templates/ues.csv",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_protocol_in_the_folder_is_listed() {
        let folder =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../studies")).unwrap();
        for name in folder
            .map(|it| it.unwrap().file_name().into_string().unwrap())
            .filter(|it| it.ends_with(".toml"))
        {
            assert!(PROTOCOLS.iter().any(|it| it.0 == name), "add {name}");
        }
    }
}
