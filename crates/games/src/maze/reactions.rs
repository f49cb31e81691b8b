//! Counts how the player reacts to each Pig, where the Pigs have minds that evolve by it.

use serde::Serialize;

use super::{Event, rules::World};

/// What the player did while one Pig was the nearest that was after them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reaction {
    /// The Pig's number.
    pub pig: u32,
    /// Swings of the hammer.
    pub swings: u32,
    /// Times that they turned back.
    pub turns: u32,
    /// Blows that they took from it.
    pub blows: u32,
}

/// One for each Pig that has come for the King.
#[derive(Default)]
pub(super) struct Reactions(pub Vec<Reaction>);

impl Reactions {
    /// `turns_back` says whether a step is onto the tile that he last left.
    pub fn count(&mut self, world: &World, event: Event, turns_back: bool) {
        let hunters = world.pigs.iter().filter(|pig| pig.is_hunting());
        let nearest = hunters.min_by_key(|pig| pig.position().gap(world.king.position()));
        match (event, nearest.map(|pig| pig.id())) {
            (Event::PigNoticed(pig), _) => _ = self.to(pig),
            (Event::KingHit(pig), _) => self.to(pig).blows += 1,
            (Event::Swung, Some(pig)) => self.to(pig).swings += 1,
            (Event::Stepped(_), Some(pig)) => self.to(pig).turns += u32::from(turns_back),
            _ => {}
        }
    }

    fn to(&mut self, pig: u32) -> &mut Reaction {
        let at = self.0.iter().position(|it| it.pig == pig).unwrap_or_else(|| {
            self.0.push(Reaction { pig, ..Reaction::default() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }
}
