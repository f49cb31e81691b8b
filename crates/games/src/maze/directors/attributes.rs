//! The eight attributes, and the table and ladder that move each one.

use std::{collections::BTreeMap, ops::RangeInclusive};

use tightrope_adapt::{
    Message, SettingsError,
    fla::{Growth, Ladder, Rungs, Table},
};

use crate::maze::Plan;

struct Attribute {
    name: &'static str,
    table: Table,
    /// Table 5 takes diamonds away as it adds everything else.
    sign: i32,
    rungs: Rungs,
    allowed: RangeInclusive<f64>,
}

const fn rungs(start: u32, base: f64, scale: f64, cap: f64) -> Rungs {
    Rungs { start, least: 1, base, scale, cap, linear_step: 1, flip: false }
}

/// The paper gives only the grid's start and cap, and the 0.05 of speed.
#[rustfmt::skip]
const ATTRIBUTES: [Attribute; 8] = {
    use Table::{CarefulnessAndPersistence as T6, ExpertiseAndEffort as T5, TrialAndChoice as T7};
    let grid = Rungs { least: 5, linear_step: 2, ..rungs(13, 0.0, 1.0, 117.0) };
    [
        Attribute { name: "grid",         table: T5, sign: 1,  rungs: grid,                       allowed: 5.0..=117.0 },
        Attribute { name: "king_speed",   table: T5, sign: 1,  rungs: rungs(13, 5.5, 0.05, 10.0), allowed: 1.0..=15.0 },
        Attribute { name: "pigs",         table: T5, sign: 1,  rungs: rungs(5, 0.0, 1.0, 144.0),  allowed: 0.0..=560.0 },
        Attribute { name: "diamonds",     table: T5, sign: -1, rungs: rungs(3, 5.0, 1.0, 26.0),   allowed: 0.0..=1120.0 },
        Attribute { name: "regeneration", table: T6, sign: 1,  rungs: rungs(5, 0.0, 0.5, 10.5),   allowed: 0.0..=100.0 },
        Attribute { name: "pig_damage",   table: T6, sign: 1,  rungs: rungs(8, 8.0, 1.0, 63.0),   allowed: 0.0..=100.0 },
        Attribute { name: "extra_lives",  table: T7, sign: 1,  rungs: rungs(2, 0.0, 1.0, 5.0),    allowed: 0.0..=9.0 },
        Attribute { name: "pig_speed",    table: T7, sign: 1,  rungs: rungs(13, 2.0, 0.05, 6.45), allowed: 1.0..=15.0 },
    ]
};

/// The shape of each attribute's ladder, by name.
pub type Shapes = BTreeMap<String, Rungs>;

pub fn default_shapes() -> Shapes {
    ATTRIBUTES.iter().map(|attribute| (attribute.name.to_owned(), attribute.rungs)).collect()
}

/// The plan that `fla` serves once each of the paper's tables has moved by `steps` in all.
pub fn plan_after(steps: impl Fn(Table) -> i32) -> Plan {
    let mut ladders =
        Ladders::new(&default_shapes(), Growth::Fibonacci).expect("the defaults are valid");
    ladders.climb(steps);
    ladders.plan()
}

/// One ladder for each of [`ATTRIBUTES`], in that order.
pub struct Ladders(Vec<Ladder>);

impl Ladders {
    pub fn new(shapes: &Shapes, growth: Growth) -> Result<Self, SettingsError> {
        let names = ATTRIBUTES.map(|attribute| attribute.name);
        if let Some(unknown) = shapes.keys().find(|name| !names.contains(&name.as_str())) {
            let problem = format!("no such attribute; use one of: {}", names.join(", "));
            return Err(SettingsError::new(format!("attributes.{unknown}"), problem));
        }
        let ladder = |Attribute { name, rungs, allowed, .. }: &Attribute| {
            let (place, rungs) =
                (format!("attributes.{name}"), *shapes.get(*name).unwrap_or(rungs));
            if !allowed.contains(&rungs.value_of(rungs.least)) || !allowed.contains(&rungs.cap) {
                let (least, most) = (allowed.start(), allowed.end());
                let problem = format!("keep the lowest rung and the cap within {least} to {most}");
                return Err(SettingsError::new(place, problem));
            }
            Ladder::new(rungs, growth).map_err(|error| SettingsError::new(place, error))
        };
        ATTRIBUTES.iter().map(ladder).collect::<Result<_, _>>().map(Self)
    }

    pub fn climb(&mut self, steps: impl Fn(Table) -> i32) {
        for (ladder, attribute) in self.0.iter_mut().zip(&ATTRIBUTES) {
            ladder.climb(attribute.sign * steps(attribute.table));
        }
    }

    pub fn indices(&self) -> BTreeMap<&'static str, usize> {
        ATTRIBUTES.iter().zip(&self.0).map(|(it, ladder)| (it.name, ladder.index())).collect()
    }

    pub fn plan(&self) -> Plan {
        let value = |index: usize| self.0[index].value();
        Plan {
            grid: value(0).round() as u16,
            king_speed: value(1),
            pigs: value(2).round() as u32,
            diamonds: value(3).round() as u32,
            regeneration: value(4),
            pig_damage: value(5).round() as u32,
            extra_lives: value(6).round() as u32,
            pig_speed: value(7),
            is_even: false,
            minds: None,
        }
        .playable()
    }
}

/// What differs between two plans among the attributes that `table` moves.
pub fn changes(table: Table, before: &Plan, after: &Plan) -> Vec<Message> {
    let (before, after) = (serde_json::json!(before), serde_json::json!(after));
    let change = |attribute: &Attribute| {
        let (old, new) = (before[attribute.name].as_f64()?, after[attribute.name].as_f64()?);
        let (name, way) = (attribute.name.replace('_', "-"), if new > old { "up" } else { "down" });
        (old != new).then(|| Message::new(format!("maze-change-{name}-{way}")).with("to", new))
    };
    ATTRIBUTES.iter().filter(|attribute| attribute.table == table).filter_map(change).collect()
}
