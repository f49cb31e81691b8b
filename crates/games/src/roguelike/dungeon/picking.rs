//! Picks rooms whose dangers add up to a plan's.

use tightrope_determinism::Stream;
use tightrope_levelgen::layout::{Layout, Slot};

use super::catalogue::{CATALOGUE, Entry};
use crate::roguelike::{
    Descent, Plan, Zone,
    tuning::scale::{CHOICES, LAIR_SHARE, NOTHING_NEW, PER_RELIC, TOO_EARLY, UNEVENNESS},
};

/// A room for each slot after the hall. Each makes up for how far the earlier ones strayed.
pub fn pick(plan: &Plan, layout: &Layout, stream: &mut Stream) -> Vec<&'static Entry> {
    let (mut slots, descent) = (&layout.slots()[1..], plan.descent.as_ref());
    let relics = descent.map_or(0, |it| it.depth - 1);
    let danger = plan.danger * (1.0 + PER_RELIC * f64::from(relics) * plan.danger);
    let (mut picked, mut left, mut lair) = (Vec::<&Entry>::new(), danger, None);
    if descent.is_some_and(Descent::is_first) {
        picked.extend(&CATALOGUE.lessons);
        left -= picked.iter().zip(slots).map(|(entry, slot)| entry.danger(slot)).sum::<f64>();
    }
    if let Some((last, before)) =
        slots.split_last().filter(|_| descent.is_some_and(Descent::is_last))
    {
        let gap = |it: &Entry| (it.danger(last) - LAIR_SHARE * danger).abs();
        lair = CATALOGUE.lairs.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        // On the way to the lair, each room is crossed once and not twice.
        (slots, left) = (before, 2.0 * (left - lair.map_or(0.0, |it| it.danger(last))));
    }
    let zone = descent.map(|it| Zone::at(it.depth));
    for (place, slot) in slots.iter().enumerate().skip(picked.len()) {
        let named = plan.rooms.get(place).and_then(|node| CATALOGUE.grown.get(*node as usize));
        let entry = named.filter(|entry| entry.fits(slot)).unwrap_or_else(|| {
            let to_come = (slots.len() - place) as f64;
            let stray = UNEVENNESS * (1.0 - 1.0 / to_come);
            let wanted = left / to_come * (1.0 + stream.between(-stray, stray));
            let nearest = nearest(slot, wanted, zone, &picked);
            stream.pick(&nearest).expect("the shipped graph has rooms for every slot").1
        });
        left -= entry.danger(slot);
        picked.push(entry);
    }
    picked.extend(lair);
    picked
}

/// The few rooms that suit best, each with how far it is from what is wanted.
fn nearest(
    slot: &Slot,
    danger: f64,
    zone: Option<Zone>,
    picked: &[&Entry],
) -> Vec<(f64, &'static Entry)> {
    let mut best: Vec<(f64, &Entry)> = Vec::new();
    let is_new = |entry: &Entry| picked.iter().all(|other| other.node != entry.node);
    for entry in CATALOGUE.grown.iter().filter(|entry| entry.fits(slot) && is_new(entry)) {
        let gap = (entry.danger(slot) - danger).abs() + zone.map_or(0.0, |it| misfit(entry, it));
        best.insert(best.partition_point(|it| it.0 <= gap), (gap, entry));
        best.truncate(CHOICES);
    }
    best
}

fn misfit(entry: &Entry, zone: Zone) -> f64 {
    match entry.room.garrison.living().map(|(_, it)| Zone::of(it.kind)).max() {
        Some(deepest) if deepest > zone => TOO_EARLY,
        Some(deepest) if deepest == zone => 0.0,
        _ => NOTHING_NEW,
    }
}
