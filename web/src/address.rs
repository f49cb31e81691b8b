//! What the page's address asks for.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_session::RoundCount;

const MAX_SPEED: f64 = 1000.0;
/// Other parameters are left alone: recruiters and link trackers add their own.
const PLAY_PARAMETERS: &[&str] = &[
    "game",
    "director",
    "seed",
    "rounds",
    "bot",
    "speed",
    "difficulty",
    "settings",
    "from",
    "memory",
];

#[derive(Debug, PartialEq)]
pub enum Address {
    Home,
    Logs,
    Settings,
    /// What a study's server has collected.
    Collected,
    Play(Request),
}

#[derive(Debug, PartialEq)]
pub struct Request {
    pub game: String,
    pub director: Option<String>,
    pub seed: Option<Seed>,
    pub rounds: Option<RoundCount>,
    pub bot: Option<Skill>,
    pub speed: f64,
    pub difficulty: Option<Difficulty>,
    /// The address of a file of settings for the director.
    pub settings: Option<String>,
    /// The address of a log or bundle for the director to start from.
    pub from: Option<String>,
    /// Whether a director may recall the player's stored logs.
    pub remembers: bool,
}

struct Parameters(BTreeMap<String, String>);

impl Address {
    /// The error names the parameter and says what it should be.
    pub fn parse(query: &str) -> Result<Self, String> {
        let parameters = Parameters::parse(query)?;
        match parameters.name("page").as_deref() {
            Some("logs") => return Ok(Self::Logs),
            Some("settings") => return Ok(Self::Settings),
            Some("collected") => return Ok(Self::Collected),
            Some(_) => {
                return Err(parameters.blame("page", "use `logs`, `settings` or `collected`"));
            }
            None => {}
        }
        let Some(game) = parameters.name("game") else {
            return match parameters.0.keys().next() {
                Some(name) => Err(parameters.blame(name, "it needs a game, such as `game=maze`")),
                None => Ok(Self::Home),
            };
        };
        let (bot, speed) = parameters.bot()?;
        let remembers = match parameters.name("memory").as_deref() {
            None | Some("on") => true,
            Some("off") => false,
            Some(_) => return Err(parameters.blame("memory", "use `on` or `off`")),
        };
        Ok(Self::Play(Request {
            game,
            director: parameters.name("director"),
            seed: parameters.get("seed")?,
            rounds: parameters.get("rounds")?,
            bot,
            speed,
            difficulty: parameters.number("difficulty", Difficulty::new)?,
            settings: parameters.get("settings")?,
            from: parameters.get("from")?,
            remembers,
        }))
    }
}

/// The skill and speed of a bot that is to play a study.
pub fn bot(query: &str) -> Result<(Option<Skill>, f64), String> {
    Parameters::parse(query)?.bot()
}

/// Short, so that people can pass it on.
pub fn fresh_seed() -> Seed {
    Seed::new(fresh_number() % 1_000_000_000)
}

pub fn fresh_number() -> u64 {
    getrandom::u64().expect("browsers have a random source")
}

/// The same query with another seed, or with none.
pub fn with_seed(query: &str, seed: Option<Seed>) -> String {
    let kept = pairs(query).filter(|(name, _)| !name.eq_ignore_ascii_case("seed"));
    let seed = seed.map(|seed| ("seed".to_owned(), seed.to_string()));
    format!(
        "?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(kept.chain(seed)).finish()
    )
}

/// A parameter with no value counts as absent, since that is how forms send an empty choice.
fn pairs(query: &str) -> impl Iterator<Item = (String, String)> {
    form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
        .into_owned()
        .filter(|(_, value)| !value.trim().is_empty())
}

impl Parameters {
    /// Its skill and its speed.
    fn bot(&self) -> Result<(Option<Skill>, f64), String> {
        let bot: Option<Skill> = self.number("bot", Skill::new)?;
        let speed = match self.number("speed", Ok::<f64, String>) {
            Ok(None) => 1.0,
            Ok(Some(speed)) if speed != 1.0 && bot.is_none() => {
                return Err(self.blame("speed", "only a bot can be sped up; add `bot=0.8`"));
            }
            Ok(Some(speed)) if (0.1..=MAX_SPEED).contains(&speed) => speed,
            _ => return Err(self.blame("speed", format!("use 0.1 to {MAX_SPEED}"))),
        };
        Ok((bot, speed))
    }

    fn parse(query: &str) -> Result<Self, String> {
        let mut values = BTreeMap::new();
        for (name, value) in pairs(query) {
            let (name, value) = (name.to_ascii_lowercase(), value.trim().to_owned());
            let is_ours = name == "page" || PLAY_PARAMETERS.contains(&name.as_str());
            if is_ours && values.insert(name.clone(), value.clone()).is_some_and(|it| it != value) {
                return Err(format!("`{name}` is in the address twice; keep one"));
            }
        }
        Ok(Self(values))
    }

    fn name(&self, name: &str) -> Option<String> {
        self.0.get(name).map(|value| value.to_ascii_lowercase())
    }

    fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        let parsed = self.0.get(name).map(|value| value.parse()).transpose();
        parsed.map_err(|error| self.blame(name, error))
    }

    /// As JSON reads it, since the standard library's reader would add 12 KB to the download.
    fn number<T, E: Display>(
        &self,
        name: &str,
        check: fn(f64) -> Result<T, E>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.0.get(name) else { return Ok(None) };
        let zero = if text.starts_with('.') { "0" } else { "" };
        let number = crate::json::read(&format!("{zero}{text}")).unwrap_or(f64::NAN);
        check(number).map(Some).map_err(|error| self.blame(name, error))
    }

    fn blame(&self, name: &str, cure: impl Display) -> String {
        format!("`{name}={:.60}` will not do: {cure}", self.0[name])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_is_read_whatever_its_case() {
        let address = Address::parse(
            "?Game=Maze&director=FIXED&seed=7&rounds=3&bot=.8&speed=20&difficulty=1&memory=Off&x=y",
        );
        let expected = Request {
            game: "maze".into(),
            director: Some("fixed".into()),
            seed: Some(Seed::new(7)),
            rounds: "3".parse().ok(),
            bot: Skill::new(0.8).ok(),
            speed: 20.0,
            difficulty: Difficulty::new(1.0).ok(),
            settings: None,
            from: None,
            remembers: false,
        };
        assert_eq!(address, Ok(Address::Play(expected)));
        assert_eq!(Address::parse("?utm_source=x&rounds="), Ok(Address::Home));
    }

    #[test]
    fn a_bad_parameter_is_named() {
        for bad in [
            "seed=-1",
            "rounds=0",
            "bot=NaN",
            "speed=5",
            "speed=0&bot=1",
            "difficulty=2",
            "memory=1",
            "page=x",
        ] {
            let error = Address::parse(&format!("?game=maze&{bad}")).unwrap_err();
            assert!(error.contains(bad.split('&').next().unwrap()), "{error}");
        }
        assert!(Address::parse("?seed=1").unwrap_err().contains("needs a game"));
        assert!(Address::parse("?game=maze&seed=1&seed=2").unwrap_err().contains("twice"));
    }

    #[test]
    fn changing_the_seed_keeps_the_rest() {
        assert_eq!(
            with_seed("?seed=1&game=maze&ID=a+b", Some(Seed::new(2))),
            "?game=maze&ID=a+b&seed=2"
        );
    }
}
