//! A newcomer's first rounds, for simulated players who are not like the ladder's.

use tightrope_adapt::{Adaptive, Options, Report, Settings};
use tightrope_determinism::{
    Seed, Stream,
    maths::{exp, ln},
};

/// Skills and slopes are shares of the scale. A skill is where they win 70% of rounds.
#[derive(Clone, Copy)]
pub struct Strangers {
    skills: (f64, f64),
    slopes: (f64, f64),
    /// What they will gain, with a time constant of 2 to 6 rounds.
    gains: (f64, f64),
    /// Whether they throw away their first round or two.
    fumbles: bool,
    /// If margins show only style: the range of players' usual sizes, and a round's most from that.
    style: Option<((f64, f64), f64)>,
}

/// As on the ladder.
pub const STEADY: Strangers = Strangers {
    skills: (3.0 / 39.0, 36.0 / 39.0),
    slopes: (1.5 / 39.0, 6.0 / 39.0),
    gains: (0.0, 0.0),
    fumbles: false,
    style: None,
};

pub const KINDS: [(&str, Strangers); 7] = [
    ("steady", STEADY),
    ("fumble at first", Strangers { fumbles: true, ..STEADY }),
    ("learn fast", Strangers { skills: (0.0, 0.5), gains: (0.2, 0.5), ..STEADY }),
    ("below level 0", Strangers { skills: (-0.25, 0.05), slopes: (0.06, 0.24), ..STEADY }),
    ("shallow curves", Strangers { slopes: (5.0 / 39.0, 12.0 / 39.0), ..STEADY }),
    ("margins of habit", Strangers { style: Some(((0.1, 0.9), 0.15)), ..STEADY }),
    ("margins at random", Strangers { style: Some(((0.5, 0.5), 0.5)), ..STEADY }),
];

struct Player {
    skill: f64,
    slope: f64,
    gain: (f64, f64),
    fumbles: u32,
    style: Option<(f64, f64)>,
    rounds: u32,
    stream: Stream,
}

/// A round's difficulty, the true chance of winning it, and its margin.
type Round = (f64, f64, f64);

impl Strangers {
    /// One player's mean distance from 70%, in points, over twelve rounds of 101 levels.
    pub fn error(&self, director: &str, margins: bool, seed: Seed) -> f64 {
        let rounds = self.player(seed).play(Options::new(101).director(director), 12, margins);
        rounds.iter().map(|(_, chance, _)| 100.0 * (chance - 0.7).abs()).sum::<f64>() / 12.0
    }

    /// One player's mean chance over rounds 1 to 5 under `target`, after `warm_up` rounds at 70%.
    pub fn early_chance(&self, target: f64, warm_up: u32, start: Option<f64>, seed: Seed) -> f64 {
        let (mut player, mut settings) = (self.player(seed), Settings::default());
        let history = player.play(Options::new(101), warm_up, true).into_iter();
        let history = history.map(|(place, _, margin)| (place, margin > 0.0, margin, 0, 0));
        settings.set("history", Vec::from_iter(history));
        settings.set("difficulty", start);
        let rounds = player.play(Options::new(101).target(target).settings(settings), 5, true);
        rounds.iter().map(|(_, chance, _)| chance).sum::<f64>() / 5.0
    }

    fn player(&self, seed: Seed) -> Player {
        let mut stream = seed.stream("strangers", 0);
        let mut draw = |(low, high): (f64, f64)| low + (high - low) * stream.between(0.0, 1.0);
        Player {
            skill: draw(self.skills),
            slope: exp(draw((ln(self.slopes.0), ln(self.slopes.1)))),
            gain: (draw(self.gains), draw((2.0, 6.0))),
            fumbles: if self.fumbles { draw((1.0, 3.0)) as u32 } else { 0 },
            style: self.style.map(|(usual, reach)| (draw(usual), reach)),
            rounds: 0,
            stream,
        }
    }
}

impl Player {
    fn play(&mut self, options: Options, rounds: u32, margins: bool) -> Vec<Round> {
        let mut director = Adaptive::with(options).expect("the options are right");
        let round = |_| {
            let round @ (.., margin) = self.round(director.decision().difficulty.get());
            let report = Report::new(margin > 0.0).margin(if margins { margin } else { 0.0 });
            director.report(report).expect("the margin has the result's sign");
            round
        };
        (0..rounds).map(round).collect()
    }

    fn round(&mut self, place: f64) -> Round {
        let (gain, time) = self.gain;
        let skill = self.skill + gain * (1.0 - exp(-f64::from(self.rounds) / time));
        let log_odds = ln(0.7 / 0.3) + (skill - place) / self.slope;
        let [luck, whim] = [(); 2].map(|()| self.stream.between(1e-9, 1.0));
        let graded = 2.0 / (1.0 + exp(-(log_odds + ln(luck / (1.0 - luck))) / 2.0)) - 1.0;
        self.rounds += 1;
        let margin = match self.style {
            _ if self.rounds <= self.fumbles => -0.3 - 0.7 * whim,
            Some((usual, reach)) => {
                (usual + reach * (2.0 * whim - 1.0)).clamp(0.02, 1.0).copysign(graded)
            }
            None => graded,
        };
        (place, 1.0 / (1.0 + exp(-log_odds)), margin)
    }
}

/// The level of 101 that is served in round 10, to a player who wins every round by `margin`, but
/// may lose round number `lost` by a half. A margin of 0 leaves all rounds ungraded.
pub fn tenth_level(margin: f64, lost: Option<u32>) -> u32 {
    let mut flow = Adaptive::new(101).expect("the count is right");
    for round in 1..10 {
        let report = match lost == Some(round) {
            true => Report::lost().margin(if margin > 0.0 { -0.5 } else { 0.0 }),
            false => Report::won().margin(margin),
        };
        flow.report(report).expect("the margin has the result's sign");
    }
    flow.level()
}
