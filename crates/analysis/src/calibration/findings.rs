//! What a fit found, in words and as JSON. The terminal and the report say the same.

use anyhow::Result;
use serde_json::{Value, json};
use tightrope_adapt::{
    ProfileLevel,
    calibration::{Calibration, FEW_ATTEMPTS, HeldOut, LevelNotes, Trust, calibrate},
};
use tightrope_determinism::Seed;

use super::Gathered;

/// The terminal names no more levels in one list. The report and the JSON name them all.
const MOST_NAMED: usize = 10;
/// A fit to fewer players than this is said to be rough.
const FEW_PLAYERS: u32 = 20;

pub struct Findings {
    pub fit: Calibration,
    pub notes: Vec<String>,
}

impl Findings {
    pub fn of(Gathered { attempts, quitting, mut notes }: Gathered, seed: Seed) -> Result<Self> {
        let mut fit = calibrate(attempts, seed)?;
        if let Some(churn) = &quitting {
            fit.profile.set_quitting(churn);
        }
        if fit.players < FEW_PLAYERS {
            notes.push(format!("With fewer than {FEW_PLAYERS} players, the spread of skill and the rate of learning are mostly our guesses."));
        }
        if fit.held_out.is_none() {
            notes.push("With one player, nobody can be held out to test the fit.".into());
        }
        if fit.rise.is_some_and(|rise| rise < 0.0) {
            notes.push("The levels get easier along your scale, where 1 should be the hardest. Take each `difficulty` from 1, or leave the column out.".into());
        }
        let wins: u32 = fit.levels.iter().map(|it| it.wins).sum();
        if [0, fit.levels.iter().map(|it| it.attempts).sum()].contains(&wins) {
            notes.push("Every attempt has the same result, so the levels cannot be told apart. Give the lost attempts as well as the won.".into());
        } else if fit.held_out.as_ref().is_some_and(|it| it.profile_with_margins > it.level_mean) {
            notes.push("The profile predicts no better than each level's mean. Collect more play before you rely on it.".into());
        }
        Ok(Self { fit, notes })
    }

    /// The report, as one HTML file.
    pub fn report(&self) -> String {
        crate::report::calibration(self)
    }

    pub fn text(&self) -> Vec<String> {
        let mut lines = self.summary();
        if let Some(held_out) = &self.fit.held_out {
            lines.push(format!("{}:", Self::loss_title(held_out)));
            lines.extend(self.losses(held_out).map(|(name, loss)| format!("  {loss:.3}  {name}")));
        }
        for (title, names) in self.lists() {
            let more = names.len().saturating_sub(MOST_NAMED);
            let more = if more > 0 { format!(", and {more} more") } else { String::new() };
            lines.push(format!(
                "{title}: {}{more}",
                names[..names.len().min(MOST_NAMED)].join(", ")
            ));
        }
        lines.extend(self.notes.iter().cloned());
        lines
    }

    pub fn json(&self) -> Value {
        let Calibration { profile, players, rise, scatter, readings, held_out, .. } = &self.fit;
        let (skill, id) = (profile.skill(), |level: usize| &profile.levels()[level].id);
        let out_of_order = self.levels().filter_map(|(level, notes)| {
            Some(json!({"id": level.id, "easier_than": id(notes.easier_than?)}))
        });
        json!({
            "attempts": self.attempts(),
            "players": players,
            "levels": profile.levels().len(),
            "simulated": profile.is_simulated(),
            "skill": {"spread": skill.spread, "learning": skill.learning, "drift": skill.drift},
            "curve": {"rise": rise, "scatter": scatter},
            "readings": readings,
            "held_out": held_out,
            "out_of_order": Vec::from_iter(out_of_order),
            "too_little_data": Vec::from_iter(self.thin().map(|it| &it.id)),
            "notes": self.notes,
        })
    }

    pub(crate) fn summary(&self) -> Vec<String> {
        let Calibration { profile, players, rise, scatter, readings, .. } = &self.fit;
        let (skill, levels) = (profile.skill(), profile.levels().len());
        let who = if profile.is_simulated() { "Simulated players" } else { "Players" };
        let mut lines = vec![
            format!("{who}: {players}. Attempts: {}. Levels: {levels}.", self.attempts()),
            match rise {
                Some(rise) => format!(
                    "Difficulty rises by {rise:.1} log odds along the scale, and levels scatter round that line by {scatter:.2}."
                ),
                None => {
                    format!("The levels' difficulties have a deviation of {scatter:.2} log odds.")
                }
            },
            format!(
                "Skill has a deviation of {:.2} log odds, and changes by {:+.2} over the first 30 attempts.",
                skill.spread,
                skill.learning * libm::log(31.0)
            ),
        ];
        lines.extend(readings.iter().map(trust));
        lines
    }

    pub(crate) fn loss_title(HeldOut { folds, attempts, .. }: &HeldOut) -> String {
        format!(
            "Log loss on held-out players (attempts: {attempts}; folds: {folds}; lower is better)"
        )
    }

    pub(crate) fn losses(&self, it: &HeldOut) -> impl Iterator<Item = (&'static str, f64)> {
        let losses = [
            ("The level's mean", it.level_mean),
            ("A fitted Elo", it.elo),
            ("The profile, told wins and losses", it.profile),
            ("The profile, told margins too", it.profile_with_margins),
        ];
        losses.into_iter().take(if self.fit.readings.is_empty() { 3 } else { 4 })
    }

    /// The levels that need the designer's attention, under each title that has any.
    pub(crate) fn lists(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        let out_of_order = self.levels().filter_map(|(level, notes)| {
            let earlier = &self.fit.profile.levels()[notes.easier_than?];
            Some(format!("`{}` is easier than `{}`", level.id, earlier.id))
        });
        let thin = self.thin().map(|level| format!("`{}`", level.id));
        let lists: [(String, Vec<String>); 2] = [
            ("Out of order".into(), out_of_order.collect()),
            (format!("Too little data (under {FEW_ATTEMPTS} attempts)"), thin.collect()),
        ];
        lists.into_iter().filter(|(_, names)| !names.is_empty())
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = (&ProfileLevel, &LevelNotes)> {
        self.fit.profile.levels().iter().zip(&self.fit.levels)
    }

    fn thin(&self) -> impl Iterator<Item = &ProfileLevel> {
        self.levels().filter(|(_, notes)| notes.attempts < FEW_ATTEMPTS).map(|(level, _)| level)
    }

    fn attempts(&self) -> u32 {
        self.fit.levels.iter().map(|it| it.attempts).sum()
    }
}

fn trust(Trust { kind, trusted, worth, .. }: &Trust) -> String {
    let reading = match kind.split_once('_') {
        Some((result @ ("win" | "loss"), "margin")) => format!("A {result}'s margin"),
        Some((result @ ("win" | "loss"), "challenges")) => {
            format!("A {result}'s share of challenges passed")
        }
        _ => format!("The reading `{kind}`"),
    };
    match trusted {
        true => format!("{reading} is trusted, and counts as {worth:.2} of a result."),
        false => format!("{reading} does not clearly help to predict wins, so it is passed over."),
    }
}
