//! How a study's log keeps its rounds: in one list, each naming its block.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Log, RoundRecord, Status};

/// A run of rounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Block {
    /// The `id` of the protocol's step.
    pub step: String,
    /// The condition that it belongs to, if it is repeated for each.
    pub condition: Option<String>,
    /// What it is for.
    pub role: Role,
    /// Its index in `sessions`.
    pub session: u32,
    /// When it began, in milliseconds since `started_at`.
    pub at_ms: u64,
    /// Set if they chose to stop playing, where the step has `quit_after`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stopped>,
}

/// A participant's choice to stop playing and go on with the study.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stopped {
    /// In milliseconds since `started_at`.
    pub at_ms: u64,
    /// How far they had played into the round that they left.
    pub ticks: u32,
}

/// What a block is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Learning the game.
    Practice,
    /// It must be won to go on.
    Checkpoint,
    /// Play that the study measures.
    Block,
}

/// A round of a study. Its `number` counts within its session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StudyRound {
    /// Its index in `blocks`.
    pub block: u32,
    /// The round.
    #[serde(flatten)]
    pub round: RoundRecord,
}

/// Gives each round back to its session.
pub fn whole_sessions(
    mut logs: Vec<Log>,
    blocks: &[Block],
    rounds: &[StudyRound],
) -> Result<Vec<Log>, String> {
    for (index, StudyRound { block, round }) in rounds.iter().enumerate() {
        let session = blocks.get(*block as usize).map(|block| block.session as usize);
        let log = session.and_then(|session| logs.get_mut(session));
        let log = log.ok_or(format!("`rounds[{index}]` belongs to no block"))?;
        let (due, found) = (log.rounds.len() + 1, round.number);
        if found as usize != due {
            return Err(format!(
                "there is a gap: `rounds[{index}]` is round {found}, where round {due} is due"
            ));
        }
        log.rounds.push(round.clone());
        if round.ends_journey {
            log.status = Status::Completed;
        }
    }
    Ok(logs)
}
