use tightrope_adapt::Difficulty;

use super::{enemy::Species, geometry::Point, missiles::Shape, *};
use crate::shooter::Knob;

/// A stage, and all that has happened in it.
struct Trial {
    world: World,
    events: Vec<Event>,
}

impl Trial {
    fn new(stage: u32, change: impl FnOnce(&mut Knobs)) -> Self {
        let mut knobs = Knobs::at(Difficulty::nearest(0.5));
        change(&mut knobs);
        Self { world: World::new(stage, knobs, Seed::new(1)), events: Vec::new() }
    }

    /// The first wave has just come into sight, and holds its fire.
    fn truce() -> Self {
        let mut trial = Self::new(1, |knobs| (knobs.fire_rate, knobs.leader_rate) = (0, 0));
        trial.hold(Buttons::DOWN | Buttons::LEFT, 150);
        trial.events.clear();
        trial
    }

    fn hold(&mut self, buttons: Buttons, ticks: u32) {
        (0..ticks).for_each(|_| self.world.step(buttons, &mut self.events));
    }

    /// Leaves a bullet hanging this many pixels to the owl's right.
    fn plant(&mut self, pixels: i32) {
        let (at, velocity) = (self.world.owl.at + Point::new(pixels * PIXEL, 0), Point::default());
        let bullet = Bullet {
            at,
            velocity,
            shape: Shape::Mote,
            id: 0,
            fired: 0,
            damage: 10,
            is_grazing: false,
        };
        self.world.bullets.push(bullet);
    }

    /// Plays the stage with an owl that does not fire and cannot be hurt.
    fn watch(&mut self, mut look: impl FnMut(&World)) {
        while self.world.end.is_none() {
            (self.world.owl.safety, self.world.shots) = (SAFETY, Vec::new());
            self.hold(Buttons::DOWN, 1);
            look(&self.world);
        }
    }

    fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }
}

#[test]
fn a_stage_is_eight_led_groups_with_hornets_from_stage_2_and_a_general_from_3() {
    let census = |stage| {
        let mut trial = Trial::new(stage, |knobs| knobs.enemies = 43);
        trial.watch(|_| {});
        let [moths, hornets, leaders, generals] =
            [Species::Moth, Species::Hornet, Species::Leader, Species::General]
                .map(|species| trial.count(|event| *event == Event::Escaped(species)));
        (moths + hornets + leaders, leaders, hornets > 0, generals)
    };
    assert_eq!([1, 2, 3].map(census), [(43, 8, false, 0), (43, 8, true, 0), (43, 8, true, 1)]);
}

#[test]
fn every_wave_is_announced_and_starts_out_of_sight() {
    let (mut trial, mut warned_for) = (Trial::new(3, |knobs| knobs.enemies = 240), 0);
    let mut warnings = Vec::new();
    trial.watch(|world| {
        let mut new = world.enemies.iter().filter(|enemy| enemy.age == 1).peekable();
        if new.peek().is_some() {
            warnings.push(std::mem::take(&mut warned_for));
        }
        assert!(new.all(|enemy| !enemy.at.is_in_field(enemy.species.radius())));
        warned_for += u32::from(world.waves.is_warning());
    });
    assert_eq!(warnings, [WARNING; 9]);
}

#[test]
fn only_the_chest_is_hit_and_a_hit_gives_a_second_of_safety() {
    let mut trial = Trial::truce();
    trial.plant(5);
    trial.hold(Buttons::NONE, 1);
    assert_eq!(trial.world.owl.health, HEALTH);
    [3, 3].into_iter().for_each(|pixels| trial.plant(pixels));
    trial.hold(Buttons::NONE, SAFETY);
    assert_eq!(trial.world.owl.health, HEALTH - 10);
    trial.hold(Buttons::NONE, 1);
    assert_eq!(trial.world.owl.health, HEALTH - 20);
}

#[test]
fn a_near_miss_counts_once_it_has_gone_by() {
    let mut trial = Trial::truce();
    [6, 9].into_iter().for_each(|pixels| trial.plant(pixels));
    let near_misses = |trial: &Trial| trial.count(|event| matches!(event, Event::Grazed(_)));
    trial.hold(Buttons::NONE, 5);
    assert_eq!(near_misses(&trial), 0);
    trial.hold(Buttons::UP, 9);
    assert_eq!((near_misses(&trial), trial.world.owl.health), (1, HEALTH));
}

#[test]
fn the_last_of_its_health_ends_the_stage() {
    let mut trial = Trial::truce();
    trial.world.owl.health = 4;
    trial.plant(0);
    trial.hold(Buttons::NONE, 1);
    assert_eq!(trial.events.last(), Some(&Event::Ended(End::Lost(Harm::Shot))));
    assert_eq!(trial.world.owl.health, 0);
}

#[test]
fn a_screech_clears_what_is_near_and_then_must_recharge() {
    let mut trial = Trial::truce();
    [20, 70, 90].into_iter().for_each(|pixels| trial.plant(pixels));
    trial.hold(Buttons::A, 1);
    assert_eq!(trial.world.bullets.len(), 1);
    trial.hold(Buttons::A, SCREECH_RECHARGE - 1);
    assert_eq!(trial.count(|event| *event == Event::Screeched), 1);
    trial.hold(Buttons::A, 1);
    assert_eq!(trial.count(|event| *event == Event::Screeched), 2);
}

#[test]
fn a_chain_multiplies_points_until_a_hit_or_a_lull() {
    let chained = || {
        let mut trial = Trial::truce();
        trial.world.enemies.iter_mut().for_each(|enemy| enemy.health = 0);
        trial.hold(Buttons::NONE, 1);
        trial.world.pickups.clear();
        trial
    };
    let (mut hit, mut idle) = (chained(), chained());
    let moths = hit.events.iter().filter_map(|event| match event {
        Event::Beaten(Species::Moth, _, points) => Some(*points),
        _ => None,
    });
    assert_eq!(moths.take(4).collect::<Vec<_>>(), [10, 10, 10, 20]);
    hit.plant(0);
    hit.hold(Buttons::NONE, 1);
    idle.hold(Buttons::NONE, CHAIN_TICKS - 1);
    assert_eq!([&hit, &idle].map(|it| it.world.multiplier()), [1, 3]);
    idle.hold(Buttons::NONE, 1);
    assert_eq!(idle.world.multiplier(), 1);
}

#[test]
fn a_granted_heart_falls_once_and_heals_no_more_than_was_lost() {
    let mut trial = Trial::truce();
    (trial.world.knobs.health_drops, trial.world.owl.health) = (1, HEALTH - 1);
    trial.world.enemies.iter_mut().for_each(|enemy| enemy.health = 0);
    trial.hold(Buttons::NONE, 1);
    trial.world.pickups.iter_mut().for_each(|pickup| pickup.at = trial.world.owl.at);
    trial.hold(Buttons::NONE, 1);
    assert_eq!(trial.count(|event| *event == Event::Collected(Gift::Heart)), 1);
    assert_eq!(trial.world.owl.health, HEALTH);
}

#[test]
fn diagonals_are_no_faster_and_gliding_halves_the_speed() {
    let strides = [Buttons::RIGHT, Buttons::RIGHT | Buttons::UP, Buttons::RIGHT | Buttons::B];
    let expected = [Point::new(128, 0), Point::new(90, -90), Point::new(64, 0)];
    assert_eq!(strides.map(Owl::stride), expected);
}

#[test]
fn an_enemy_keeps_the_knobs_that_it_arrived_with() {
    let mut trial = Trial::truce();
    (trial.world.knobs.fire_rate, trial.world.knobs.leader_rate) = (2000, 2000);
    while trial.world.waves.launched == 1 {
        assert!(trial.world.bullets.is_empty());
        trial.hold(Buttons::NONE, 1);
    }
    trial.hold(Buttons::NONE, 90);
    assert!(!trial.world.bullets.is_empty());
}

#[test]
fn the_ends_of_every_knob_can_be_played() {
    let most_bullets = |end: fn(std::ops::RangeInclusive<i32>) -> i32| {
        let mut most = 0;
        Trial::new(3, |knobs| Knob::ALL.iter().for_each(|it| knobs[*it] = end(it.range())))
            .watch(|world| most = world.bullets.len().max(most));
        most
    };
    assert_eq!(most_bullets(|range| *range.start()), 0);
    assert!((100..=MOST_BULLETS).contains(&most_bullets(|range| *range.end())));
}
