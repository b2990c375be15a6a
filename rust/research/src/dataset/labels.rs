//! Which theorems can be the target of an example, and their exact labels.

use interesting_predict::features::is_finished;
use interesting_scoring::facts::Flags;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::{self, Given};

/// Whether `node` has a finished proof, in a source of its own.
pub fn is_target(library: &Library, node: Node) -> bool {
    let flags = library.declaration(node).flags;
    is_finished(library, node) && !flags.has(Flags::TWIN) && !flags.has(Flags::APPROXIMATE)
}

/// The exact V of `target`, given `premises`.
pub fn label(library: &Library, target: Node, premises: &[Node]) -> u32 {
    scores::joint_proof_lines(library, &Given::for_proofs(library, premises), &[target])
}
