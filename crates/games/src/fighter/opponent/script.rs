//! The rule base for dynamic scripting. It has poor rules as well as good ones, so that a script
//! can be weak. In a script, the first rule that applies is followed.

use serde::Serialize;

use crate::fighter::situation::{Felt, Range, Rival, Situation, Tactic, Threat};

/// The id of its name, a condition, and what to do if that holds and the tactic makes sense.
pub struct Rule(pub &'static str, fn(&Situation) -> bool, Tactic);

#[rustfmt::skip]
pub const RULES: [Rule; 26] = [
    Rule("fighter-rule-jump-over-fireballs", |it| it.threat == Threat::Coming, Tactic::JumpIn),
    Rule("fighter-rule-meet-fire-with-fire", |it| it.threat == Threat::Coming, Tactic::Fireball),
    Rule("fighter-rule-block-fireballs", |it| it.threat != Threat::None, Tactic::Retreat),
    Rule("fighter-rule-uppercut-jumpers", |it| it.rival == Rival::Airborne, Tactic::Uppercut),
    Rule("fighter-rule-back-away-from-jumpers", |it| it.rival == Rival::Airborne, Tactic::Retreat),
    Rule("fighter-rule-crouch-under-jumpers", |it| it.rival == Rival::Airborne, Tactic::GuardLow),
    Rule("fighter-rule-block-sweeps", |it| it.rival == Rival::Sweeping, Tactic::GuardLow),
    Rule("fighter-rule-block-strikes", |it| it.rival == Rival::Striking, Tactic::Retreat),
    Rule("fighter-rule-sweep-into-strikes", |it| it.rival == Rival::Striking, Tactic::Sweep),
    Rule("fighter-rule-kick-after-blocking", |it| it.felt == Felt::Blocked, Tactic::Kick),
    Rule("fighter-rule-kick-an-opening", |it| it.rival == Rival::Open, Tactic::Kick),
    Rule("fighter-rule-back-away-from-an-opening", |it| it.rival == Rival::Open, Tactic::Retreat),
    Rule("fighter-rule-guard-after-being-hit", |it| it.felt == Felt::Hurt, Tactic::GuardLow),
    Rule("fighter-rule-jump-away-after-being-hit", |it| it.felt == Felt::Hurt, Tactic::JumpBack),
    Rule("fighter-rule-jab-after-connecting", |it| it.felt == Felt::Connected, Tactic::Jab),
    Rule("fighter-rule-sweep-a-high-guard", |it| it.rival == Rival::Retreating, Tactic::Sweep),
    Rule("fighter-rule-jump-at-a-low-guard", |it| it.rival == Rival::Crouching && it.range <= Range::Step, Tactic::JumpIn),
    Rule("fighter-rule-kick-an-advance", |it| it.rival == Rival::Advancing, Tactic::Kick),
    Rule("fighter-rule-hop-at-an-advance", |it| it.rival == Rival::Advancing, Tactic::JumpUp),
    Rule("fighter-rule-throw-fire-from-afar", |it| it.range >= Range::Leap, Tactic::Fireball),
    Rule("fighter-rule-throw-fire-up-close", |it| it.range <= Range::Kick, Tactic::Fireball),
    Rule("fighter-rule-leap-in", |it| it.range == Range::Leap, Tactic::JumpIn),
    Rule("fighter-rule-uppercut-up-close", |_| true, Tactic::Uppercut),
    Rule("fighter-rule-jab-in-reach", |_| true, Tactic::Jab),
    Rule("fighter-rule-kick-in-reach", |_| true, Tactic::Kick),
    Rule("fighter-rule-sweep-in-reach", |_| true, Tactic::Sweep),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Script {
    /// Each rule's number, and whether it has fired.
    rules: Vec<(u8, bool)>,
}

impl Script {
    pub fn new(rules: &[usize]) -> Self {
        Self { rules: rules.iter().map(|rule| (*rule as u8, false)).collect() }
    }

    pub fn fired(&self) -> Vec<usize> {
        self.rules.iter().filter(|(_, fired)| *fired).map(|(rule, _)| usize::from(*rule)).collect()
    }

    pub fn choose(&mut self, situation: &Situation) -> Tactic {
        for (rule, fired) in &mut self.rules {
            let Rule(_, applies, tactic) = RULES[usize::from(*rule)];
            if applies(situation) && situation.makes_sense_of(tactic) {
                *fired = true;
                return tactic;
            }
        }
        // The default rule, which ends every script.
        if situation.range <= Range::Jab && situation.makes_sense_of(Tactic::Jab) {
            Tactic::Jab
        } else {
            Tactic::Advance
        }
    }
}
