//! What is known from the page and its link, before and after there is a run.

use tightrope_adapt::Skill;
use tightrope_determinism::Checksum;
use tightrope_shared::{address, dom};
use tightrope_study::protocol::Site;

use super::link::Link;

pub struct Visit {
    pub site: Site,
    pub link: Link,
    pub bot: Option<Skill>,
    pub speed: f64,
    /// What the names of this study's runs begin with, for this person or for people with no id.
    pub family: String,
}

impl Visit {
    pub fn new(site: Site, query: &str) -> Result<Self, String> {
        let ((bot, speed), location) = (address::bot(query)?, dom::window().location());
        let tail = format!("{query}{}", location.hash().unwrap_or_default());
        let link = Link::read(&tail, &site.protocol.recruitment);
        let path = location.pathname().unwrap_or_default();
        // Under JATOS each opening of the link has a path of its own.
        let folder = if site.is_on_jatos { "jatos" } else { path.trim_end_matches("index.html") };
        let family =
            Checksum::of(&(&site.protocol.name, folder, &link.person, bot.is_some())).to_string();
        Ok(Self { site, link, bot, speed, family })
    }

    /// Whether its log must never be taken for a participant's.
    pub fn is_simulated(&self) -> bool {
        self.bot.is_some() || self.site.rehearsal.is_some()
    }
}
