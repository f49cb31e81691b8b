//! Plans a level that the player has a given chance of winning, from segments that they should like.

use tightrope_determinism::{Stream, maths::pow};

use super::{Map, Piece, State, solver::Prospect, taste::Taste};

/// A segment's reward is halved when its hazard is this share of an even one from what is wanted.
/// The first is for a level's last place, and each place that could still make up for it adds the
/// second.
const TOLERANCE: (f64, f64) = (0.06, 0.12);
/// What liking, novelty and chance can add to a reward whose peak is 1.
const LIKING: f64 = 0.4;
const NOVELTY: f64 = 0.5;
const WHIM: f64 = 0.25;
/// The value of a place that no segment can fill.
const DEAD_END: f64 = -5.0;

/// The planner of `mdp-flow`: Biemer's process, with chances that are measured and an aim.
///
/// A segment's *hazard* is the harm that this player can expect from it. Something that knows the
/// player, such as [`Flow`](crate::directors::Flow), gives the hazard `H` of a level that they win
/// with chance `P`. Then, for a segment of hazard `h`:
///
/// - Its chance is `P^(h / H)`, so the chances of segments that add up to `H` multiply to `P`.
/// - Its reward peaks where `h` is its place's share of what is left of `H`. Likes and novelty add to it.
///
/// The process is solved backwards over the level's places, and again after each pick.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    taste: Taste,
}

/// What a level should be.
pub struct Order<'a> {
    /// Its segments, and which may follow which.
    pub map: &'a Map,
    /// The sum of its segments' hazards.
    pub hazard: f64,
    /// The player's chance of winning such a level.
    pub chance: f64,
    /// For each of its places, the weight of that place's share of the hazard.
    pub pacing: &'a [f64],
    /// For a place and a segment's index, what that segment would be there. `None` if it does not fit.
    pub offer: &'a dyn Fn(usize, u32) -> Option<Offer>,
}

/// A segment in one place of a level.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// The harm that the player can expect from it.
    pub hazard: f64,
    /// What the designer adds to its reward.
    pub bonus: f64,
}

/// A segment that has been picked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Matched {
    /// Its index.
    pub segment: u32,
    /// The player's chance of getting through it.
    pub chance: f64,
    /// What it was expected to pay.
    pub reward: f64,
    traits: [f64; 2],
    leaning: [f64; 2],
}

impl Matcher {
    /// The name of the director that pairs this with `flow`.
    pub const NAME: &str = "mdp-flow";

    /// A walk with a different segment in each place. It stops short where none that follows fits.
    pub fn plan(&self, order: &Order, stream: &mut Stream) -> Vec<Matched> {
        let mut problem = Problem::new(order, &self.taste, stream);
        let (mut walk, mut left, mut last) = (Vec::new(), order.hazard, None);
        for place in 0..order.pacing.len() {
            let values = problem.values(place, left);
            let follows = |state: &usize| {
                last.is_none_or(|last| order.map.successors(last).any(|it| it == *state))
            };
            let options =
                (0..values.len()).filter(follows).filter_map(|it| Some((values[it]?, it)));
            let Some((_, state)) = options.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let (Some(offer), segment) = (problem.offers[place][state], problem.segments[state])
            else {
                break;
            };
            let (chance, reward) = problem.chance_and_reward(offer, place, place, left);
            walk.push(Matched { chance, reward, ..segment });
            problem.offers.iter_mut().for_each(|offers| offers[state] = None);
            (left, last) = (left - offer.hazard, Some(state));
        }
        walk
    }

    /// Learns which segments of a level were played, and what the player said of it.
    pub fn observe(&mut self, played: &[Matched], liked: Option<bool>) {
        played.iter().for_each(|it| self.taste.note(it.segment, it.traits));
        if let Some(is_liked) = liked.filter(|_| !played.is_empty()) {
            let mean = |axis: usize| {
                played.iter().map(|it| it.leaning[axis]).sum::<f64>() / played.len() as f64
            };
            self.taste.rate([0, 1].map(mean), is_liked);
        }
    }
}

/// One level's process. Its states are the map's segments.
struct Problem<'a> {
    order: &'a Order<'a>,
    segments: Vec<Matched>,
    /// For each place and state. A bonus includes liking, novelty and whim.
    offers: Vec<Vec<Option<Offer>>>,
    /// A place's hazard, if all were alike.
    even: f64,
}

impl<'a> Problem<'a> {
    fn new(order: &'a Order, taste: &Taste, stream: &mut Stream) -> Self {
        let unjudged = |state: State| {
            let (Piece::Segment(segment) | Piece::Link(segment)) = order.map.piece(state);
            let traits = order.map.traits(state);
            Matched { segment, chance: 0.0, reward: 0.0, traits, leaning: traits }
        };
        let segments =
            Vec::from_iter((0..order.map.segment_count() as u32).map(State).map(unjudged));
        let offers_for =
            |place| segments.iter().map(|it| (order.offer)(place, it.segment)).collect();
        let offers = (0..order.pacing.len()).map(offers_for).collect();
        let even = (order.hazard / order.pacing.len() as f64).max(1e-3);
        let mut problem = Self { order, segments, offers, even };

        let usual = problem.usual_traits();
        for (state, it) in problem.segments.iter_mut().enumerate() {
            it.leaning = [0, 1].map(|axis| it.traits[axis] - usual[axis]);
            let appeal = LIKING * taste.liking(it.leaning)
                + NOVELTY * taste.novelty(it.segment, it.traits)
                + stream.between(0.0, WHIM);
            let offers = problem.offers.iter_mut().filter_map(|offers| offers[state].as_mut());
            offers.for_each(|offer| offer.bonus += appeal);
        }
        problem
    }

    /// The mean traits of the segments that are about as hard as is wanted.
    fn usual_traits(&self) -> [f64; 2] {
        let (mut sums, mut weights) = ([0.0; 2], 1e-9);
        for (offer, it) in self.offers.iter().flat_map(|offers| offers.iter().zip(&self.segments)) {
            let weight = offer.map_or(0.0, |offer| self.peak(offer.hazard - self.even, 1).max(0.0));
            sums = [0, 1].map(|axis| sums[axis] + weight * it.traits[axis]);
            weights += weight;
        }
        sums.map(|sum| sum / weights)
    }

    /// The value of each state in the place `first`, with this much hazard `left` for it and the rest.
    fn values(&self, first: usize, left: f64) -> Vec<Option<f64>> {
        let mut later: Option<Vec<Option<f64>>> = None;
        for (place, offers) in self.offers.iter().enumerate().skip(first).rev() {
            let value = |(state, offer): (usize, &Option<Offer>)| {
                let (chance, reward) = self.chance_and_reward((*offer)?, place, first, left);
                let onward = later.as_ref().map_or(0.0, |later| {
                    self.order
                        .map
                        .successors(state)
                        .filter_map(|it| later[it])
                        .fold(DEAD_END, f64::max)
                });
                Some(Prospect::new(chance, reward).given(onward))
            };
            later = Some(offers.iter().enumerate().map(value).collect());
        }
        later.unwrap_or_default()
    }

    fn chance_and_reward(&self, offer: Offer, place: usize, first: usize, left: f64) -> (f64, f64) {
        let Order { chance, pacing, .. } = *self.order;
        let wanted = left * pacing[place] / pacing[first..].iter().sum::<f64>();
        let peak = self.peak(offer.hazard - wanted, pacing.len() - 1 - place);
        (pow(chance, offer.hazard / self.even / pacing.len() as f64), peak + offer.bonus)
    }

    /// It is 1 with no `miss` and 0.5 at the tolerance, and falls without end, so that no liking
    /// makes up for a large miss.
    fn peak(&self, miss: f64, places_to_come: usize) -> f64 {
        let misses = miss / self.even / (TOLERANCE.0 + TOLERANCE.1 * places_to_come.min(2) as f64);
        1.0 - 0.5 * misses.abs().min(misses * misses)
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    const SIDE: u32 = 15;

    /// Each cell of a square has a segment, whose hazard grows along both axes, and links to its
    /// neighbours.
    fn square() -> Map {
        let cells = Vec::from_iter((0..SIDE * SIDE).map(|it| [it % SIDE, it / SIDE]));
        let pairs = (0..SIDE * SIDE).flat_map(|from| (0..SIDE * SIDE).map(move |to| (from, to)));
        let are_near = |(from, to): &(u32, u32)| {
            let gap = |axis: usize| cells[*from as usize][axis].abs_diff(cells[*to as usize][axis]);
            gap(0).max(gap(1)) == 1
        };
        let joins =
            Vec::from_iter(pairs.filter(are_near).map(|(from, to)| (from, to, to % 3 == 0)));
        Map::new(&cells, &joins, 0).unwrap()
    }

    fn hazard(segment: u32) -> f64 {
        0.03 * f64::from(segment % SIDE + segment / SIDE)
    }

    /// Twenty levels for a player who gives each this `thumb`.
    fn levels(total: f64, seed: u64, thumb: fn(&[Matched]) -> Option<bool>) -> Vec<Vec<Matched>> {
        let (map, mut matcher) = (square(), Matcher::default());
        let offer = |_, segment| Some(Offer { hazard: hazard(segment), bonus: 0.0 });
        let order =
            Order { map: &map, hazard: total, chance: 0.7, pacing: &[1.0; 5], offer: &offer };
        let level = |round| {
            let level = matcher.plan(&order, &mut Seed::new(seed).stream("level", round));
            matcher.observe(&level, thumb(&level));
            level
        };
        (0..20).map(level).collect()
    }

    fn lead_of_first_axis(level: &[Matched]) -> f64 {
        level.iter().map(|it| it.traits[0] - it.traits[1]).sum()
    }

    #[test]
    fn a_level_is_a_walk_whose_chances_multiply_to_the_one_ordered() {
        for level in [1.0, 2.0, 3.0].into_iter().flat_map(|total| levels(total, 1, |_| Some(true)))
        {
            let chance: f64 = level.iter().map(|it| it.chance).product();
            assert!(level.len() == 5 && (chance - 0.7).abs() < 0.03, "{level:?}");
            for pair in level.windows(2) {
                let gap = |axis: usize| (pair[0].traits[axis] - pair[1].traits[axis]).abs();
                assert!(pair[0] != pair[1] && gap(0).max(gap(1)) < 0.1, "{pair:?}");
            }
        }
    }

    #[test]
    fn opposite_tastes_get_opposite_segments() {
        let lead = |thumb| {
            let late = (0..5).flat_map(|seed| levels(2.0, seed, thumb).split_off(10));
            late.map(|level| lead_of_first_axis(&level)).sum::<f64>() / 250.0
        };
        assert!(lead(|level| Some(lead_of_first_axis(level) > 0.0)) > 0.25);
        assert!(lead(|level| Some(lead_of_first_axis(level) < 0.0)) < -0.25);
    }

    #[test]
    fn the_next_level_is_new() {
        for pair in levels(2.0, 2, |_| None).windows(2) {
            let is_new = |it: &&Matched| pair[0].iter().all(|other| other.segment != it.segment);
            assert!(pair[1].iter().filter(is_new).count() >= 3, "{pair:?}");
        }
    }
}
