//! A room's heuristics of difficulty, for a model that was fitted to people's ratings.

use tightrope_levelgen::{
    grid::Tile,
    heuristics::{Findings, Heuristics},
};

use super::{INSIDE, Room, Spot, Spots, Way};
use crate::roguelike::{Action, rules::Garrison, tuning::STAMINA};

impl Room {
    /// Those of one `way`, given its `moves` and the share of bots that fail it.
    pub(in crate::roguelike) fn heuristics(
        &self,
        way: Way,
        moves: impl Iterator<Item = Action>,
        failure: f64,
    ) -> Option<Heuristics> {
        let empty = Self { garrison: Garrison::default(), ..self.clone() };
        let (solution, peaceful) = (path(way, moves), path(way, empty.solve(way)?.into_iter()));
        let key = self.key_spot(way.from).filter(|_| way.from == way.to).map(Spot::tile);
        // With no key to fetch, a dead end is not worth entering.
        let bare = if key.is_some() { &peaceful[..1] } else { &peaceful };
        let posts: Vec<Tile> = self.garrison.living().map(|(_, it)| it.at.tile()).collect();
        let spikes: Vec<Tile> = Spots::from_iter(self.spikes).iter().map(Spot::tile).collect();
        let findings = Findings::new(&solution)
            .without_enemies(&peaceful)
            .without_enemies_or_keys(bare)
            .enemies(&posts)
            .hazards(&spikes)
            .keys(key.as_slice())
            .density(1.0 - self.ground.iter().count() as f64 / INSIDE.pow(2) as f64)
            .spare_stamina(1.0 - solution.len() as f64 / f64::from(STAMINA))
            .bot_failure(failure);
        Some(findings.heuristics())
    }
}

fn path(way: Way, moves: impl Iterator<Item = Action>) -> Vec<Tile> {
    let door = Spot::door(way.from).tile();
    let steps = moves.scan(door, |at, action| {
        if let Action::Move(direction) = action {
            *at = at.step(direction);
        }
        Some(*at)
    });
    [door].into_iter().chain(steps).collect()
}
