//! `self-organising`: every maze is equally hard but for its Pigs' minds, which are bred between rounds.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError, Share,
    self_organising::{Colony, fitness},
};
use tightrope_determinism::{Seed, maths::round_to};

use crate::{
    Ending, GameDirector,
    directors::reason,
    maze::{Cause, MazeGame, Measures, Minds, Plan, Reaction},
};

/// What a swing and a turn back add to the strain, where a blow taken adds 1.
const SWING: f64 = 0.05;
const TURN: f64 = 0.1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    difficulty: Difficulty,
    /// The reference player's strain for each Pig.
    reference: f64,
    mutation: Share,
    /// The control condition: each Pig gets another's fitness.
    shuffle_fitness: bool,
}

struct Evolving {
    options: Options,
    colony: Option<Colony>,
    /// Of the last round, for each mind that was met.
    strains: Vec<Option<f64>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::nearest(0.7),
            reference: 0.45,
            mutation: Share::nearest(0.4),
            shuffle_fitness: false,
        }
    }
}

pub fn build(settings: &mut Settings) -> Result<Box<dyn GameDirector<MazeGame>>, SettingsError> {
    let options: Options = settings.resolve()?;
    if !(0.0..=10.0).contains(&options.reference) {
        return Err(SettingsError::new("reference", "use a strain from 0 to 10"));
    }
    Ok(Box::new(Evolving { options, colony: None, strains: Vec::new() }))
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl GameDirector<MazeGame> for Evolving {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let Options { difficulty, reference, mutation, shuffle_fitness } = self.options;
        let (stream, strains) =
            (&mut seed.stream("breeding", 0), std::mem::take(&mut self.strains));
        let colony =
            self.colony.get_or_insert_with(|| Colony::new(Minds::COUNT, &Minds::LAYERS, stream));
        let mut fitness = fitness(&strains, reference);
        if shuffle_fitness {
            stream.shuffle(&mut fitness);
        }
        colony.breed(&fitness, mutation.get(), stream);

        let (minds, strain) = (Minds::of(colony.members()), mean(strains.into_iter().flatten()));
        let news = match strain {
            None => "maze-reason-new-pigs",
            Some(_) if shuffle_fitness => "maze-reason-any-pigs",
            Some(strain) if strain < reference => "maze-reason-bolder-pigs",
            Some(_) => "maze-reason-milder-pigs",
        };
        let boldness = Message::new("maze-reason-boldness")
            .with("percent", (100.0 * minds.boldness()).round());
        let decision = Decision::new(difficulty, reason::<MazeGame>([news.into(), boldness]))
            .citing("strain", json!(strain.map(|it| round_to(it, 3))))
            .citing("boldness", json!(round_to(minds.boldness(), 3)));
        (decision, Plan { minds: Some(minds), ..Plan::at(difficulty) })
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        let strain = |it: &Reaction| {
            f64::from(it.blows) + SWING * f64::from(it.swings) + TURN * f64::from(it.turns)
        };
        let of_mind = |mind: usize| {
            mean(
                ending
                    .measures
                    .reactions
                    .iter()
                    .filter(|it| it.pig as usize % Minds::COUNT == mind)
                    .map(strain),
            )
        };
        self.strains = (0..Minds::COUNT).map(of_mind).collect();
    }
}
