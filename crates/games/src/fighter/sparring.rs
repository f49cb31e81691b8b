//! Offline training. No game calls it, so it is left out of the browser's build.
//!
//! The partners are a random fighter, the state machine, random and learning scripts, the genetic
//! models and the learner itself. The simulated players are never among them.

use serde::Serialize;
use tightrope_adapt::{
    Share,
    learning::{
        genetic::{Breeding, Genome, Population},
        q::{Learning, Step, Table},
        scripting::{Encounter, Limit, Rulebase, Scripting},
    },
};
use tightrope_determinism::{Seed, Stream, maths::pow};

use super::{
    Schooling, Side, Sight,
    directors::online_learning,
    opponent::{
        Mind, Opponent, genes,
        learner::Learner,
        machine::Machine,
        scale::Handicap,
        script::{RULES, Script},
    },
    pilot::Pilot,
    rules::World,
    situation::{Situation, Tactic},
    tuning::{LIFE, REACTION, USUAL_REACTION},
};
use crate::Buttons;

const MODELS: u32 = 3;
const POPULATION: usize = 16;
const FOUNDERS: usize = 3;
/// For each child bred for a model, the Q-learner has this many fights.
const FIGHTS_PER_CHILD: u32 = 50;
const FIGHTS_PER_GENOME: u32 = 6;
const EXPLORATION: f64 = 0.25;
/// The rate for a state and action is its number of visits to this power.
const RATE_DECAY: f64 = -0.7;
/// Partners are at most this much slower than the quickest. Slow ones teach it to be reckless.
const REACTION_SPREAD: u32 = 8;
const TRIALS: u32 = 200;

/// The share of fresh fights that a trained `q-learning` opponent wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Against a fighter that picks its tactics by chance.
    pub against_random: f64,
    /// Against `state-machine`.
    pub against_state_machine: f64,
}

/// The Q-learner in training, and the partners that outlast a fight.
struct Gym {
    table: Table,
    visits: Vec<[u32; Tactic::ALL.len()]>,
    /// It learns too, and so finds the learner's weak spots.
    rulebase: Rulebase,
    models: Vec<Genome>,
}

impl Schooling {
    /// How many fights the shipped one had, from seed 1.
    pub const FIGHTS: u32 = 60_000;

    /// Evolves the genetic models, then has the Q-learner spar for this many `fights`.
    /// `on_fight` is called after each of those.
    pub fn train(fights: u32, seed: Seed, on_fight: impl Fn()) -> Self {
        let children = POPULATION as u32 + fights / FIGHTS_PER_CHILD;
        let model = |it| evolve(children, seed.derive("model", it)).into_iter().take(1);
        let models: Vec<Genome> = (0..MODELS).flat_map(model).collect();
        let mut founders = evolve(POPULATION as u32, seed.derive("founders", 0));
        founders.truncate(FOUNDERS);

        let mut gym = Gym::new(models);
        for fight in 0..fights {
            gym.practise(seed.derive("fight", fight));
            on_fight();
        }
        Self::new(&gym.table, founders, gym.models)
    }

    /// Tries the table in 200 fights against each of two partners, each time as it was trained.
    pub fn record(&self, seed: Seed) -> Record {
        let learner = Mind::Learner(Learner::new(self.table(), online_learning(), None));
        let [against_random, against_state_machine] =
            [Mind::Random, Mind::Machine(Machine::Approach)].map(|partner| {
                let lead =
                    |trial| duel(learner.clone(), partner.clone(), seed.derive("trial", trial));
                (0..TRIALS).filter(|trial| lead(*trial) > 0).count() as f64 / f64::from(TRIALS)
            });
        Record { against_random, against_state_machine }
    }
}

/// The population after this many genomes have been tried, the fittest first.
fn evolve(tries: u32, seed: Seed) -> Vec<Genome> {
    let mut stream = seed.stream("breeding", 0);
    let mut random =
        || (0..genes::LENGTH).map(|_| stream.below(genes::ALLELES.into()) as u8).collect();
    let founders = (0..POPULATION).map(|_| random()).collect();
    let breeding = Breeding { crossover: Share::nearest(0.5), ..Breeding::default() };
    let mut population = Population::new(founders, Vec::new(), genes::ALLELES, breeding);
    for attempt in 0..tries {
        let genome = population.challenger(&mut stream);
        let lead = |fight: u32| {
            let seed = seed.derive("attempt", attempt).derive("fight", fight);
            duel(Mind::Genes(genome.clone()), untrained_partner(fight, seed), seed)
        };
        let fitness = (0..FIGHTS_PER_GENOME).map(lead).sum::<i32>();
        population.score(genome, fitness.into());
    }
    population.members().map(|(genome, _)| genome.to_vec()).collect()
}

fn untrained_partner(kind: u32, seed: Seed) -> Mind {
    match kind % 3 {
        0 => Mind::Random,
        1 => Mind::Machine(Machine::Approach),
        _ => {
            let rulebase = Rulebase::new(RULES.len(), Scripting::default());
            Mind::Script(Script::new(&rulebase.draw(&mut seed.stream("script", 0))))
        }
    }
}

impl Gym {
    fn new(models: Vec<Genome>) -> Self {
        let mut scripting = Scripting::default();
        (scripting.limit, scripting.reward, scripting.penalty) = (Limit::None, 20, 14);
        Self {
            table: Table::new(Situation::STATES, Tactic::ALL.len()),
            visits: vec![[0; Tactic::ALL.len()]; Situation::STATES],
            rulebase: Rulebase::new(RULES.len(), scripting),
            models,
        }
    }

    /// One fight of exploring and learning.
    fn practise(&mut self, seed: Seed) {
        let mut stream = seed.stream("practice", 0);

        // In 14 fights: three untrained partners, a model, six learning scripts and four twins.
        let kind = stream.below(14);
        let is_twin = kind >= 10;
        let mind = match kind {
            0..3 => untrained_partner(kind, seed),
            3 => Mind::Genes(self.models[stream.index(self.models.len())].clone()),
            _ => Mind::Script(Script::new(&self.rulebase.draw(&mut stream))),
        };
        let [own, other] = [(); 2].map(|()| REACTION.0 + stream.below(REACTION_SPREAD));
        let mut partner = Opponent::new(mind, Side::Player, other, seed);
        let mut twin = Pilot::new(Side::Player, other);
        let handicap = Handicap::of_strength(stream.between(0.6, 1.0));
        let (mut pilot, mut last) = (Pilot::new(Side::Opponent, own.min(other)), None);
        let lead = fight(|sight| {
            let theirs = match is_twin {
                true => twin
                    .press(sight, |it| handicap.choose(&self.table, it.state(), it, &mut stream)),
                false => partner.press(sight),
            };
            [theirs, pilot.press(sight, |it| self.explore(it, &mut last, &mut stream))]
        });
        if let (4.., false, Mind::Script(script)) = (kind, is_twin, &partner.mind) {
            let share = |lead: i32| Share::nearest(f64::from(LIFE + lead) / f64::from(2 * LIFE));
            self.rulebase
                .learn(&script.fired(), Encounter { own: share(-lead), player: share(lead) });
        }
    }

    /// Learns from the `last` state, action and lead, and chooses the next.
    fn explore(
        &mut self,
        situation: &Situation,
        last: &mut Option<(usize, usize, i32)>,
        stream: &mut Stream,
    ) -> Tactic {
        let (state, options) = (situation.state(), situation.options());
        if let Some((from, action, lead)) = *last {
            let count = &mut self.visits[from][action];
            *count += 1;
            let rate = Share::nearest(pow(f64::from(*count), RATE_DECAY));
            let step = Step { state: from, action, reward: (situation.lead - lead) as f32 };
            self.table.learn(step, Some((state, &options)), Learning { rate, ..online_learning() });
        }
        let rank = if stream.chance(EXPLORATION) { stream.index(options.len()) } else { 0 };
        let action = self.table.ranked(state, &options, rank).unwrap_or_default();
        *last = Some((state, action, situation.lead));
        Tactic::ALL[action]
    }
}

/// The lead of `mind` at the end of a fight. Its partner's reaction is drawn by chance, since two
/// minds that use no chance would otherwise always have the same fight.
fn duel(mind: Mind, partner: Mind, seed: Seed) -> i32 {
    let reaction = REACTION.0 + seed.stream("reaction", 0).below(REACTION.1 - REACTION.0);
    let mut partner = Opponent::new(partner, Side::Player, reaction, seed);
    let mut own = Opponent::new(mind, Side::Opponent, USUAL_REACTION, seed);
    fight(|sight| [partner.press(sight), own.press(sight)])
}

fn fight(mut press: impl FnMut(&Sight) -> [Buttons; 2]) -> i32 {
    let (mut world, mut events) = (World::new(100), Vec::new());
    while !world.is_over() && !world.is_knockout() {
        events.clear();
        world.step(press(&Sight::of(&world)), &mut events);
    }
    world.lead(Side::Opponent)
}
