//! Which conditions a participant meets, and in what order.

use tightrope_determinism::Seed;

use crate::protocol::{Order, Protocol, Subjects};

impl Protocol {
    /// How many different places there are to balance participants over.
    pub fn places(&self) -> u32 {
        let count = self.conditions.len().max(1) as u32;
        match (self.design.subjects, self.design.order) {
            (Subjects::Between, _) => count,
            (_, Order::Williams) if count % 2 == 1 && count > 1 => 2 * count,
            (_, Order::Williams) => count,
            (_, Order::Fixed | Order::Random) => 1,
        }
    }

    /// The names of the conditions at `place`, which wraps round.
    pub fn order(&self, place: u32, seed: Seed) -> Vec<String> {
        let (count, place) = (self.conditions.len(), (place % self.places()) as usize);
        let mut order: Vec<usize> = (0..count).collect();
        match (self.design.subjects, self.design.order) {
            (Subjects::Between, _) => order.retain(|condition| *condition == place),
            (_, Order::Fixed) => {}
            (_, Order::Random) => seed.stream("order", 0).shuffle(&mut order),
            (_, Order::Williams) => order = williams(count, place),
        }
        order.into_iter().map(|condition| self.conditions[condition].name.clone()).collect()
    }
}

/// The first row is 0, 1, n − 1, 2, n − 2 and so on, and each next adds one. An odd count needs
/// each row backwards too.
fn williams(count: usize, row: usize) -> Vec<usize> {
    let first = |at: usize| if at % 2 == 1 { at.div_ceil(2) } else { count - at / 2 };
    let mut order: Vec<usize> = (0..count).map(|at| (first(at) + row) % count).collect();
    if row >= count {
        order.reverse();
    }
    order
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::protocol::Condition;

    #[test]
    fn williams_orders_balance_positions_and_what_follows_what() {
        for count in 2..=9 {
            let condition = |at: usize| Condition { name: at.to_string(), ..Condition::default() };
            let protocol =
                Protocol { conditions: (0..count).map(condition).collect(), ..Protocol::default() };
            let (mut positions, mut pairs) = (BTreeMap::new(), BTreeMap::new());
            for order in (0..protocol.places()).map(|place| protocol.order(place, Seed::new(0))) {
                order.windows(2).for_each(|pair| *pairs.entry(pair.to_vec()).or_insert(0) += 1);
                order.into_iter().enumerate().for_each(|it| *positions.entry(it).or_insert(0) += 1);
            }
            assert_eq!((positions.len(), pairs.len()), (count * count, count * (count - 1)));
            assert!(positions.values().chain(pairs.values()).all(|times| *times == 1 + count % 2));
        }
    }
}
