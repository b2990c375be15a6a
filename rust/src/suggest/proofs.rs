//! Gets a proof from a language model, which sees what Lean said of each of its tries.

use super::Verified;
use crate::chat::{Answer, Attempt, Client, Failure, Task};
use crate::error::Result;
use crate::project::Workers;
use crate::watch::Watch;

/// For how many seconds a proof from outside is checked.
pub const CHECKING: u32 = 60;

/// A proof of `task` as the theorem `name`, within this many `tries`. Those that fail go to `failed`.
pub fn model_proof(
    (workers, client): (&Workers, &Client),
    (name, task, trusted): (&str, &Task, bool),
    (tries, failed): (u32, &mut Vec<Attempt>),
    watch: &dyn Watch,
) -> Result<Answer<Option<(String, Verified)>>> {
    for _ in 0..tries {
        let proof = match client.prove(task, failed, watch) {
            Ok(proof) => proof,
            Err(Failure::Unusable(_)) => continue,
            Err(failure) => return Ok(Err(failure)),
        };
        match workers.verify((name, task.statement, trusted), &proof, CHECKING)? {
            Ok(verified) => return Ok(Ok(Some((proof, verified)))),
            Err(refusal) => failed.push(Attempt { proof, errors: refusal.detail }),
        }
    }
    Ok(Ok(None))
}
