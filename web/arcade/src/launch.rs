//! Works out what an address asks to be played, and whether it carries on a stored session.

use tightrope_adapt::{Settings, directors::Source};
use tightrope_determinism::Seed;
use tightrope_games::{Game, directors, own_levels};
use tightrope_log::{InterruptionKind, Log, MAX_FILE_BYTES, Mode, Setup, Status};
use tightrope_session::{Day, Session};
use tightrope_shared::{
    address::{self, Daily, Request},
    dom, fetch,
    pages::{notices::Notice, trouble},
    play::{self, Host},
    screen,
    storage::{Head, Local, LogStore, Slot},
    views::{View, title},
};

use crate::{free_play_host::FreePlayHost, memory, modules};

/// Everything needed to start play, whatever the game.
pub struct Launch {
    pub speed: f64,
    setup: Setup,
    remembers: bool,
    /// The query with its seed, which is how a stored session is recognised.
    address: String,
    /// That of a daily challenge.
    day: Option<Day>,
}

/// Starts one game, whose type it hides.
#[derive(Clone, Copy)]
pub struct Starter {
    /// Says which director to use when none is named, given whether it is a journey.
    usual_director: fn(bool) -> &'static str,
    pub name: &'static str,
    start: fn(Launch) -> Result<(), String>,
}

impl Starter {
    pub const fn of<V: View>() -> Self {
        Self { name: V::Game::NAME, usual_director: directors::usual::<V::Game>, start: start::<V> }
    }

    pub async fn launch(self, request: Request, query: &str) -> Result<(), String> {
        let day = request.daily.map(|daily| match daily {
            Daily::Today => address::today(),
            Daily::Of(day) => day,
        });
        let (setup, address) = match day {
            Some(day) => {
                (day.challenge(self.name), address::with(query, "daily", Some(day.to_string())))
            }
            None => self.set_up(&request, query).await?,
        };
        if !screen::has_webgl() {
            trouble::show_no_webgl();
            return Ok(());
        }
        (self.start)(Launch {
            speed: request.speed,
            remembers: request.remembers && request.bot.is_none(),
            setup: Setup { bot: request.bot, ..setup },
            address,
            day,
        })
    }

    /// What is to be played, and its address.
    async fn set_up(self, request: &Request, query: &str) -> Result<(Setup, String), String> {
        let seed = request.seed.or_else(|| open_seed(query)).unwrap_or_else(address::fresh_seed);
        let director =
            request.director.as_deref().unwrap_or((self.usual_director)(request.is_journey));
        let mut setup = Setup::new(self.name, director, seed);
        setup.rounds = request.rounds;
        if request.is_journey {
            setup.mode = Mode::Journey;
        }
        let address = address::with_seed(query, Some(seed));
        if let Err(problem) = apply_settings(request, &mut setup).await {
            // A session under way has what its files gave, so it goes on offline.
            setup = open_setup(&address).ok_or(problem)?;
        }
        Ok((setup, address))
    }
}

fn start<V: View>(launch: Launch) -> Result<(), String> {
    let speed = launch.speed;
    let (session, free_play_host) = launch.open::<V::Game>()?;
    dom::document().set_title(&format!("{} · Tightrope", title(V::Game::NAME)));
    play::install::<V>(session, Box::new(free_play_host), speed);
    Ok(())
}

impl Launch {
    /// The stored session that this address or tab belongs to, or else a new one.
    pub fn open<G: Game>(mut self) -> Result<(Session<G>, FreePlayHost), String> {
        if self.remembers && self.setup.awaits() == Some(Source::Player) {
            // It is refused only if there is nothing to recall.
            _ = self.setup.warm_start_from(&memory::recall(&LogStore(Local), &self.setup));
        }
        let mut session =
            Session::<G>::new(self.setup.clone()).map_err(|error| error.to_string())?;
        if let Some(name) = self.stored_name(session.setup()) {
            let resume = |log: &Log| Session::<G>::resume(log).ok();
            match LogStore(Local)
                .open(&name)
                .and_then(|(head, slot)| Some((resume(&head.log)?, slot)))
            {
                Some((mut session, slot)) => {
                    let free_play_host =
                        FreePlayHost::new(slot, self.address, self.day, session.log());
                    if !session.is_over() {
                        session.note(InterruptionKind::Reloaded, free_play_host.elapsed_ms());
                    }
                    return Ok((session, free_play_host));
                }
                None => Notice::NotResumed.show(),
            }
        }
        let id = format!("{:016x}", address::fresh_number());
        let slot = Slot::new(&id);
        session.stamp(id, dom::timestamp());
        let free_play_host = FreePlayHost::new(slot, self.address, self.day, session.log());
        Ok((session, free_play_host))
    }

    /// After a reload it is this tab's log, finished or not. Otherwise it is the newest open
    /// log that began at the same address.
    fn stored_name(&self, setup: &Setup) -> Option<String> {
        let log_store = LogStore(Local);
        let names = log_store.names().ok()?;
        if let Some(own) = dom::tab_mark().filter(|own| names.contains(own)) {
            return Some(own);
        }
        let heads: Vec<_> =
            names.iter().filter_map(|name| Some((log_store.head(name)?, name))).collect();
        if heads.len() < names.len() {
            Notice::Damaged.show();
        }
        heads
            .into_iter()
            .filter(|(head, _)| head.address == self.address)
            .filter(|(head, _)| head.log.setup.without_warm_start() == setup.without_warm_start())
            .filter(|(head, _)| head.log.status == Status::Open)
            .max_by_key(|(head, _)| head.recency())
            .map(|(_, name)| name.clone())
    }
}

/// The seed that a link without one was given, if that person's session is still open.
fn open_seed(query: &str) -> Option<Seed> {
    let link = address::with_seed(query, None);
    let latest = LogStore(Local)
        .heads()
        .filter(|head| address::with_seed(&head.address, None) == link)
        .max_by_key(Head::recency)?;
    (latest.log.status == Status::Open && !latest.log.simulated).then_some(latest.log.setup.seed)
}

/// That of the latest open session that began at `address`.
fn open_setup(address: &str) -> Option<Setup> {
    let open = LogStore(Local)
        .heads()
        .filter(|head| head.address == address && head.log.status == Status::Open);
    Some(open.max_by_key(Head::recency)?.log.setup)
}

/// Gives the director what the address and its files have for it.
async fn apply_settings(request: &Request, setup: &mut Setup) -> Result<(), String> {
    if let Some(file) = &request.settings {
        let fetched = fetch_settings(file).await;
        setup.settings =
            fetched.map_err(|why| format!("`settings={file:.60}` will not do: {why}"))?;
    }
    if let Some(file) = &request.profile {
        let fetched = fetch_settings(file).await;
        let profile = fetched.map_err(|why| format!("`profile={file:.60}` will not do: {why}"))?;
        setup.settings.set("profile", profile);
    }
    if let Some(difficulty) = request.difficulty {
        setup.settings.set("difficulty", difficulty);
    }
    if let Some(names) = &request.levels {
        let packed = read_levels(&setup.game, names).await;
        setup.levels =
            Some(packed.map_err(|why| format!("`levels={names:.60}` will not do: {why}"))?);
    }
    if let Some(file) = &request.from {
        let warm_started = warm_start_from_file(file, setup).await;
        // Otherwise it only says where the visitor came from.
        if address::looks_like_log(file)
            || matches!(setup.awaits(), Some(Source::Partner | Source::Peers))
        {
            warm_started.map_err(|why| format!("`from={file:.60}` will not do: {why}"))?;
        }
    }
    Ok(())
}

async fn read_levels(game: &str, names: &str) -> Result<String, String> {
    let mut files = Vec::new();
    for name in names.split(',').map(str::trim).take(own_levels::MAX_LEVELS + 1) {
        let text = fetch::text(name, own_levels::MAX_BYTES).await;
        files.push([name.to_owned(), text.map_err(|why| format!("{name:.60}: {why}"))?]);
    }
    modules::read_levels(game, &files).await
}

async fn fetch_settings(file: &str) -> Result<Settings, String> {
    serde_json::from_str(&fetch::text(file, Settings::MAX_BYTES).await?)
        .map_err(|error| format!("it must be one JSON object ({error})"))
}

async fn warm_start_from_file(file: &str, setup: &mut Setup) -> Result<(), String> {
    let text = fetch::text(file, MAX_FILE_BYTES).await?;
    let logs = modules::read_logs(&text).await?;
    setup.warm_start_from(&logs).map_err(|error| error.to_string())
}
