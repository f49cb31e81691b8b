//! Picks rooms whose dangers add up to a plan's.

use tightrope_determinism::Stream;
use tightrope_levelgen::layout::{Layout, Slot};

use super::{
    Gauge,
    catalogue::{CATALOGUE, Entry},
};
use crate::roguelike::{
    Descent, Plan, Zone,
    tuning::scale::{
        CHOICES, FOR_FEWER_FINDS, LAIR_SHARE, NOTHING_NEW, PER_EXTRA_ROOM, PER_RELIC, TOO_EARLY,
        UNEVENNESS,
    },
};

/// What a floor's rooms must be: any lessons, then a grown room for each open slot, then any lair.
pub struct Brief<'a> {
    pub lessons: &'static [Entry],
    /// What the open slots are filled from.
    pub grown: &'a [Entry],
    pub open: &'a [Slot],
    /// What the rooms in the open slots should add up to.
    pub danger: f64,
    pub gauge: Gauge<'a>,
    lair: Option<&'static Entry>,
    zone: Option<Zone>,
}

impl<'a> Brief<'a> {
    /// `own` takes the place of our grown rooms.
    pub fn new(plan: &Plan, layout: &'a Layout, own: Option<&'a [Entry]>) -> Self {
        let (mut open, descent) = (&layout.slots()[1..], plan.descent.as_ref());
        let (grown, gauge) =
            (own.unwrap_or_else(|| &CATALOGUE.grown), Gauge::of(own, plan.difficulty()));
        let relics = descent.map_or(0, |it| it.depth - 1);
        let whole = plan.danger * (1.0 + PER_RELIC * f64::from(relics) * plan.danger);
        let (mut lessons, mut danger, mut lair) = (&[][..], whole, None);
        if descent.is_some_and(Descent::is_first) {
            lessons = &CATALOGUE.lessons[..];
            danger -= lessons
                .iter()
                .zip(open)
                .map(|(entry, slot)| gauge.danger(entry, slot))
                .sum::<f64>();
            open = &open[lessons.len()..];
        }
        if let Some((last, before)) =
            open.split_last().filter(|_| descent.is_some_and(Descent::is_last))
        {
            let gap = |it: &Entry| (gauge.danger(it, last) - LAIR_SHARE * whole).abs();
            lair = CATALOGUE.lairs.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            // On the way to the lair, each room is crossed once and not twice.
            (open, danger) =
                (before, 2.0 * (danger - lair.map_or(0.0, |it| gauge.danger(it, last))));
        }
        if descent.is_some() {
            danger -= FOR_FEWER_FINDS
                + PER_EXTRA_ROOM * open.len().saturating_sub(plan.rooms_alone()) as f64;
        }
        Self {
            lessons,
            grown,
            open,
            danger,
            gauge,
            lair,
            zone: descent.map(|it| Zone::at(it.depth)),
        }
    }

    /// A room for each slot after the hall: the one `named` if it fits, or else one that makes up
    /// for how far the earlier ones strayed.
    pub fn fill(&self, named: &[u32], stream: &mut Stream) -> Vec<&'a Entry> {
        let (mut picked, mut left) = (Vec::from_iter(self.lessons), self.danger);
        for (place, slot) in self.open.iter().enumerate() {
            let named = named.get(picked.len()).and_then(|it| self.grown.get(*it as usize));
            let entry = named.filter(|entry| entry.fits(slot)).unwrap_or_else(|| {
                let to_come = (self.open.len() - place) as f64;
                let stray = UNEVENNESS * (1.0 - 1.0 / to_come);
                let wanted = left / to_come * (1.0 + stream.between(-stray, stray));
                let gap = |entry: &Entry| {
                    (self.gauge.danger(entry, slot) - wanted).abs() + self.misfit(entry)
                };
                let new = nearest(self.grown, slot, gap, &picked);
                // A small graph may have to serve a room twice.
                let nearest =
                    if new.is_empty() { nearest(self.grown, slot, gap, &[]) } else { new };
                stream.pick(&nearest).expect("a graph is checked to have a room for every slot").1
            });
            left -= self.gauge.danger(entry, slot);
            picked.push(entry);
        }
        picked.extend(self.lair);
        picked
    }

    /// How out of place a room's monsters are in this zone, in hearts of danger.
    pub fn misfit(&self, entry: &Entry) -> f64 {
        let Some(zone) = self.zone else { return 0.0 };
        match entry.room.garrison.living().map(|(_, it)| Zone::of(it.kind)).max() {
            Some(deepest) if deepest > zone => TOO_EARLY,
            Some(deepest) if deepest == zone => 0.0,
            _ => NOTHING_NEW,
        }
    }
}

/// The few new rooms that suit best, each with its `gap` from what is wanted.
fn nearest<'a>(
    grown: &'a [Entry],
    slot: &Slot,
    gap: impl Fn(&Entry) -> f64,
    picked: &[&Entry],
) -> Vec<(f64, &'a Entry)> {
    let mut best: Vec<(f64, &Entry)> = Vec::new();
    let is_new = |entry: &Entry| picked.iter().all(|other| other.node != entry.node);
    for entry in grown.iter().filter(|entry| entry.fits(slot) && is_new(entry)) {
        let gap = gap(entry);
        best.insert(best.partition_point(|it| it.0 <= gap), (gap, entry));
        best.truncate(CHOICES);
    }
    best
}
