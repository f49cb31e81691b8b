//! What the page's address asks for.
//!
//! Recruiters and link trackers use some of our names, such as `page`, `game` and `from`. A value
//! that is neither ours nor a slip for one of ours is taken to be theirs, and passed over.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::registry::NAMES as GAMES;
use tightrope_log::RoundCount;
use tightrope_session::Day;

use crate::dom;

const MAX_SPEED: f64 = 1000.0;
const PAGES: [&str; 4] = ["logs", "settings", "opponents", "collected"];
/// Other parameters are left alone: recruiters and link trackers add their own.
const NAMES: &[&str] = &[
    "page",
    "game",
    "director",
    "seed",
    "rounds",
    "bot",
    "speed",
    "difficulty",
    "settings",
    "profile",
    "levels",
    "from",
    "memory",
    "journey",
    "daily",
];
/// What would make one person's daily challenge differ from another's.
const NOT_DAILY: [&str; 8] =
    ["director", "seed", "rounds", "difficulty", "settings", "profile", "levels", "journey"];

#[derive(Debug, PartialEq)]
pub enum Address {
    Home,
    Logs,
    Settings,
    /// The fighter's.
    Opponents,
    /// What a study's server has collected.
    Collected,
    Play(Box<Request>),
}

#[derive(Debug, PartialEq)]
pub struct Request {
    pub game: String,
    pub director: Option<String>,
    pub seed: Option<Seed>,
    pub is_journey: bool,
    pub daily: Option<Daily>,
    pub rounds: Option<RoundCount>,
    pub bot: Option<Skill>,
    pub speed: f64,
    pub difficulty: Option<Difficulty>,
    /// The address of a file of settings for the director.
    pub settings: Option<String>,
    /// The address of a profile for `flow`.
    pub profile: Option<String>,
    /// The addresses of someone's own levels, with commas between.
    pub levels: Option<String>,
    /// The address of a log or bundle for the director to start from.
    pub from: Option<String>,
    /// Whether a director may recall the player's stored logs.
    pub remembers: bool,
}

/// Which day's challenge is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Daily {
    Today,
    Of(Day),
}

/// In the order of the address, with names in lower case.
struct Parameters(Vec<(String, String)>);

impl Address {
    /// The error names the parameter and says what it should be.
    pub fn parse(query: &str) -> Result<Self, String> {
        let parameters = Parameters::parse(query).without_borrowed_names();
        match parameters.name("page")?.as_deref() {
            Some("logs") => return Ok(Self::Logs),
            Some("settings") => return Ok(Self::Settings),
            Some("opponents") => return Ok(Self::Opponents),
            Some("collected") => return Ok(Self::Collected),
            Some(_) => {
                return Err(
                    parameters.blame("page", "use `logs`, `settings`, `opponents` or `collected`")
                );
            }
            None => {}
        }
        let Some(game) = parameters.name("game")? else {
            return match parameters.sign_of_play() {
                Some(name) => Err(parameters.blame(name, "it needs a game, such as `game=maze`")),
                None => Ok(Self::Home),
            };
        };
        let bot = parameters.number("bot", Skill::new)?;
        let speed = parameters.speed()?;
        if speed != 1.0 && bot.is_none() {
            return Err(parameters.blame("speed", "only a bot can be sped up; add `bot=0.8`"));
        }
        Ok(Self::Play(Box::new(Request {
            game,
            director: parameters.name("director")?,
            seed: parameters.get("seed")?,
            is_journey: parameters.switch("journey")?.unwrap_or(false),
            daily: parameters.daily()?,
            rounds: parameters.get("rounds")?,
            bot,
            speed,
            difficulty: parameters.number("difficulty", Difficulty::new)?,
            settings: parameters.get("settings")?,
            profile: parameters.get("profile")?,
            levels: parameters.get("levels")?,
            from: parameters.one("from")?.map(str::to_owned),
            remembers: parameters.switch("memory")?.unwrap_or(true),
        })))
    }
}

/// The skill and speed of a bot that is to play a study.
pub fn bot(query: &str) -> Result<(Option<Skill>, f64), String> {
    let parameters = Parameters::parse(query);
    let bot = parameters.number("bot", Skill::new)?;
    Ok((bot, if bot.is_some() { parameters.speed()? } else { 1.0 }))
}

/// Whether a link to a study's site is for one of our pages or games, with nothing of a recruiter's.
pub fn asks_for_arcade(query: &str) -> bool {
    let is_ours = |(name, value): (Cow<str>, Cow<str>)| match name.to_ascii_lowercase().as_str() {
        _ if value.is_empty() => NAMES.iter().any(|it| name.eq_ignore_ascii_case(it)),
        "page" => is_among(value.trim(), &PAGES),
        "game" => is_among(value.trim(), GAMES),
        "from" | "profile" => looks_like_log(&value),
        "levels" => looks_like_file(&value),
        name => NAMES.contains(&name),
    };
    let parameters = Parameters::parse(query);
    (parameters.has("page") || parameters.has("game"))
        && form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).all(is_ours)
}

/// Whether a `from` is surely meant as a file, and not as where the visitor came from.
pub fn looks_like_log(from: &str) -> bool {
    from.to_ascii_lowercase().contains(".js")
}

fn looks_like_file(levels: &str) -> bool {
    levels.contains(['.', '/'])
}

/// In UTC, so that it is the same day for everyone. A clock that is far off gives the first day.
pub fn today() -> Day {
    dom::timestamp().split('T').next().and_then(|it| it.parse().ok()).unwrap_or(Day::FIRST)
}

/// The query of one day's challenge.
pub fn of_daily(game: &str, day: Day) -> String {
    format!("?game={game}&daily={day}")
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
    with(query, "seed", seed.map(|seed| seed.to_string()))
}

/// The same query with another value for `name`, or with none.
pub fn with(query: &str, name: &str, value: Option<String>) -> String {
    let kept = pairs(query).filter(|(other, _)| !other.eq_ignore_ascii_case(name));
    let pairs = kept.chain(value.map(|value| (name.to_owned(), value)));
    format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}

/// A parameter with no value counts as absent, since that is how forms send an empty choice.
fn pairs(query: &str) -> impl Iterator<Item = (String, String)> {
    form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
        .into_owned()
        .filter(|(_, value)| !value.trim().is_empty())
}

fn is_among(value: &str, names: &[&str]) -> bool {
    names.iter().any(|name| value.eq_ignore_ascii_case(name))
}

/// Whether `value` is a letter away from one of `names`, or two from a long one.
fn resembles(value: &str, names: &[&str]) -> bool {
    let value = value.to_ascii_lowercase();
    names.iter().any(|name| strsim::osa_distance(&value, name) <= name.len().div_ceil(6))
}

impl Parameters {
    fn parse(query: &str) -> Self {
        let tidy =
            |(name, value): (String, String)| (name.to_ascii_lowercase(), value.trim().to_owned());
        Self(pairs(query).map(tidy).collect())
    }

    /// Drops each `page`, `game`, `profile`, `levels` and `from` that is someone else's.
    fn without_borrowed_names(mut self) -> Self {
        let has_game = self.all("game").any(|game| is_among(game, GAMES));
        let has_log = self.all("from").any(looks_like_log);
        let is_for_play = self.has("director") || self.is_all_ours();
        let last_from = self.all("from").last().map(str::to_owned);
        self.0.retain(|(name, value)| match name.as_str() {
            "page" if has_game => is_among(value, &PAGES),
            "page" => resembles(value, &PAGES),
            "game" if has_game => is_among(value, GAMES),
            "game" => {
                resembles(value, GAMES)
                    || is_for_play && !value.contains(|it: char| it.is_ascii_digit())
            }
            "profile" => looks_like_log(value),
            "levels" => looks_like_file(value),
            "from" if has_log => looks_like_log(value),
            "from" => last_from.as_ref() == Some(value),
            _ => true,
        });
        self
    }

    fn daily(&self) -> Result<Option<Daily>, String> {
        if let Some(name) = NOT_DAILY.into_iter().find(|name| self.has("daily") && self.has(name)) {
            return Err(
                self.blame(name, "a daily challenge is the same for everyone; leave it out")
            );
        }
        match self.name("daily")?.as_deref() {
            Some("today") => Ok(Some(Daily::Today)),
            _ => Ok(self.get("daily")?.map(Daily::Of)),
        }
    }

    fn switch(&self, name: &'static str) -> Result<Option<bool>, String> {
        match self.name(name)?.as_deref() {
            None => Ok(None),
            Some("on" | "yes" | "true" | "1") => Ok(Some(true)),
            Some("off" | "no" | "false" | "0") => Ok(Some(false)),
            Some(_) => Err(self.blame(name, "use `on` or `off`")),
        }
    }

    /// A parameter which shows that a link without a game was meant to have one.
    fn sign_of_play(&self) -> Option<&'static str> {
        let likely = ["bot", "difficulty", "settings", "memory", "journey", "daily"];
        let likely = likely.into_iter().filter(|_| self.is_all_ours());
        std::iter::once("director").chain(likely).find(|name| self.has(name))
    }

    fn is_all_ours(&self) -> bool {
        self.0.iter().all(|(name, _)| NAMES.contains(&name.as_str()))
    }

    fn speed(&self) -> Result<f64, String> {
        let check = |speed| {
            if (0.1..=MAX_SPEED).contains(&speed) {
                Ok(speed)
            } else {
                Err(format!("use 0.1 to {MAX_SPEED}"))
            }
        };
        Ok(self.number("speed", check)?.unwrap_or(1.0))
    }

    fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |pair| pair.0 == name).map(|(_, value)| value.as_str())
    }

    fn has(&self, name: &'static str) -> bool {
        self.all(name).next().is_some()
    }

    fn one(&self, name: &'static str) -> Result<Option<&str>, String> {
        let first = self.all(name).next();
        if self.all(name).any(|value| Some(value) != first) {
            return Err(format!("`{name}` is in the address twice; keep one"));
        }
        Ok(first)
    }

    fn name(&self, name: &'static str) -> Result<Option<String>, String> {
        Ok(self.one(name)?.map(str::to_ascii_lowercase))
    }

    fn get<T: FromStr<Err: Display>>(&self, name: &'static str) -> Result<Option<T>, String> {
        let parsed = self.one(name)?.map(str::parse).transpose();
        parsed.map_err(|error| self.blame(name, error))
    }

    fn number<T, E: Display>(
        &self,
        name: &'static str,
        check: fn(f64) -> Result<T, E>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.one(name)? else { return Ok(None) };
        // The standard library's reader of numbers would add 17 KB to every download.
        let zero = if text.starts_with('.') { "0" } else { "" };
        check(serde_json::from_str(&format!("{zero}{text}")).unwrap_or(f64::NAN))
            .map(Some)
            .map_err(|error| self.blame(name, error))
    }

    fn blame(&self, name: &'static str, cure: impl Display) -> String {
        format!("`{name}={:.60}` will not do: {cure}", self.all(name).next().unwrap_or_default())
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
            levels: Default::default(),
            is_journey: false,
            daily: None,
            game: "maze".into(),
            director: Some("fixed".into()),
            seed: Some(Seed::new(7)),
            rounds: "3".parse().ok(),
            bot: Skill::new(0.8).ok(),
            speed: 20.0,
            difficulty: Difficulty::new(1.0).ok(),
            settings: None,
            profile: None,
            from: None,
            remembers: false,
        };
        assert_eq!(address, Ok(Address::Play(Box::new(expected))));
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
            "memory=maybe",
        ] {
            let error = Address::parse(&format!("?game=maze&{bad}")).unwrap_err();
            assert!(error.contains(bad.split('&').next().unwrap()), "{error}");
        }
        for (query, problem) in [
            ("?director=fla&utm_source=x", "needs a game"),
            ("?bot=0.8&seed=1", "needs a game"),
            ("?game=maze&seed=1&seed=2", "twice"),
            ("?game=maze&game=shooter", "twice"),
            ("?page=log", "page=log"),
            ("?page=setitng&fbclid=1", "page=setitng"),
        ] {
            assert!(Address::parse(query).unwrap_err().contains(problem), "{query}");
        }
    }

    fn request(query: &str) -> Request {
        match Address::parse(query) {
            Ok(Address::Play(request)) => *request,
            other => panic!("{query} gave {other:?}"),
        }
    }

    #[test]
    fn a_game_that_we_lack_is_kept_to_be_named() {
        assert_eq!(request("?game=chess").game, "chess");
        assert_eq!(request("?game=mzae&fbclid=1").game, "mzae");
        assert_eq!(request("?game=chess&director=flow&fbclid=1").game, "chess");
    }

    #[test]
    fn a_recruiters_parameters_change_nothing() {
        for theirs in [
            "page=1",
            "page=landing",
            "page=1&page=2",
            "game=42",
            "game=memory&sona=7",
            "game=a1&game=a2",
            "from=poster",
            "from=a&from=b",
            "id=1&id=2",
        ] {
            assert_eq!(Address::parse(&format!("?{theirs}")), Ok(Address::Home), "{theirs}");
            assert_eq!(Address::parse(&format!("?{theirs}&page=logs")), Ok(Address::Logs));
            let request = request(&format!("?{theirs}&game=maze&from=log.json&{theirs}"));
            assert_eq!((&*request.game, request.from.as_deref()), ("maze", Some("log.json")));
        }
        for theirs in ["?speed=fast", "?seed=x&seed=y", "?rounds=0", "?difficulty=hard&pid=1"] {
            assert_eq!(Address::parse(theirs), Ok(Address::Home), "{theirs}");
        }
    }

    #[test]
    fn a_study_minds_only_its_bot() {
        assert_eq!(bot("?speed=fast&page=1&page=2&seed=x&seed=y"), Ok((None, 1.0)));
        assert_eq!(bot("?bot=1&speed=5&from=a&from=b"), Ok((Skill::new(1.0).ok(), 5.0)));
        assert!(bot("?bot=2").unwrap_err().contains("bot=2"));
        assert!(bot("?bot=1&speed=0").unwrap_err().contains("speed=0"));
    }

    #[test]
    fn a_study_gives_way_only_to_an_address_that_is_wholly_ours() {
        for ours in ["?page=collected", "?Game=Maze&seed=1&rounds=", "?game=maze&from=a.json"] {
            assert!(asks_for_arcade(ours), "{ours}");
        }
        for other in [
            "",
            "?bot=1",
            "?page=",
            "?page=1",
            "?game=chess",
            "?game=maze&pid=",
            "?game=maze&from=poster",
            "?page=logs&sona=1",
        ] {
            assert!(!asks_for_arcade(other), "{other}");
        }
    }

    #[test]
    fn changing_the_seed_keeps_the_rest() {
        assert_eq!(
            with_seed("?seed=1&game=maze&ID=a+b", Some(Seed::new(2))),
            "?game=maze&ID=a+b&seed=2"
        );
    }
}
