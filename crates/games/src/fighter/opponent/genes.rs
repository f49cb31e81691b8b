//! A genome is a tactic for each posture, and one for each threat of a fireball.

use crate::fighter::situation::{Situation, Tactic, Threat};

pub const LENGTH: usize = Situation::POSTURES + 2;
/// Any tactic but the last, which is to wait.
pub const ALLELES: u8 = Tactic::Wait as u8;

pub fn choose(genome: &[u8], situation: &Situation) -> Tactic {
    let locus = match situation.threat {
        Threat::None => situation.posture(),
        Threat::Coming => Situation::POSTURES,
        Threat::Close => Situation::POSTURES + 1,
    };
    let tactic = genome.get(locus).and_then(|gene| Tactic::ALL.get(usize::from(*gene)));
    tactic.copied().unwrap_or(Tactic::Advance)
}
