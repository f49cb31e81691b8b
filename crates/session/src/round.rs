use tightrope_determinism::Seed;
use tightrope_games::{Bot, Buttons, EndingOf, Game, TICKS_PER_SECOND};
use tightrope_log::{Input, Inputs};

const CHECKSUM_EVERY: u32 = 30 * TICKS_PER_SECOND;

/// A round of `G` that records its inputs. Every tick of every game passes through here.
pub struct Round<G: Game> {
    game: G,
    inputs: Inputs,
    checksums: Vec<String>,
    events: Vec<G::Event>,
    ending: Option<EndingOf<G>>,
}

impl<G: Game> Round<G> {
    /// A round that has not begun to tick.
    pub fn new(plan: &G::Plan, seed: Seed) -> Self {
        let (game, inputs) = (G::start(plan, seed), Inputs::default());
        Self { game, inputs, checksums: Vec::new(), events: Vec::new(), ending: None }
    }

    /// Advances one tick, unless the round is over.
    pub fn tick(&mut self, buttons: Buttons) {
        self.take(Input { buttons: buttons.bits(), reading: None });
    }

    /// The same, for a tick that may have a reading of the player's body too.
    pub fn take(&mut self, input: Input) {
        self.events.clear();
        if self.ending.is_some() {
            return;
        }
        if self.ticks() > 0 && self.ticks().is_multiple_of(CHECKSUM_EVERY) {
            self.checksums.push(self.game.checksum().to_string());
        }
        if let Some(reading) = input.reading {
            self.game.sense(reading);
        }
        self.game.step(Buttons::from_bits(input.buttons), &mut self.events);
        self.inputs.push(input, 1);
        self.ending = self.game.ending();
    }

    /// Lets `bot` play to the end, outside any session.
    pub fn play_out(mut self, mut bot: impl Bot<G>) -> EndingOf<G> {
        loop {
            if let Some(ending) = self.ending.take() {
                return ending;
            }
            let buttons = bot.press(&self.sight());
            self.tick(buttons);
        }
    }

    /// What the player sees.
    pub fn sight(&self) -> G::Sight<'_> {
        self.game.sight()
    }

    /// What happened during the last tick.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.inputs.ticks()
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<&EndingOf<G>> {
        self.ending.as_ref()
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub(crate) fn checksums(&self) -> Vec<String> {
        self.checksums.iter().cloned().chain([self.game.checksum().to_string()]).collect()
    }
}
