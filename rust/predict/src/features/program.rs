//! Recognises a law about a new program, and describes that program. No known theorem says how hard
//! such a law is, so its V is predicted from the proofs that the prover found for others.

use interesting_project::Package;
use interesting_scoring::facts::Role;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{self, Given};

use super::numeric::{log, log_len};
use super::{KnownTheorems, Target};

/// The number of features of a program.
pub const PROGRAM_FEATURES: usize = 6;

/// A definition that this many theorems mention has a theory, and so is no part of a new program.
const THEOREMS_IN_A_THEORY: u32 = 30;

/// The features of the program that `target` is about, if that is new: the target mentions only the
/// project's definitions and Lean's own, none of the project's has a theory, and one has no theorem.
pub fn features(known: &KnownTheorems, target: &Target) -> Option<[f32; PROGRAM_FEATURES]> {
    let library = known.library;
    let is_in = |package: Package, node| library.package(library.module_of(node)) == package.id();
    let is_own = |&node: &Node| {
        is_in(Package::Root, node) && library.declaration(node).role == Role::DEFINITION
    };
    let named = Vec::from_iter(target.mentions.iter().copied().filter(is_own));
    let is_plain = |&node: &Node| is_in(Package::Root, node) || is_in(Package::Toolchain, node);
    let is_new = target.mentions.iter().all(is_plain)
        && named.iter().any(|&node| known.count(node) == 0)
        && named.iter().all(|&node| known.count(node) < THEOREMS_IN_A_THEORY);
    if !is_new {
        return None;
    }
    let below = |&node: &Node| scores::vocabulary(library, &Given::default(), node);
    let mut program = Vec::from_iter(named.iter().flat_map(below).map(|step| step.node));
    program.retain(is_own);
    program.sort_unstable();
    program.dedup();
    let is_recursive = |&&node: &&Node| {
        let is_type = |&other: &Node| other != node && library.mentions(other).contains(&node);
        library.mentions(node).contains(&node) && !library.mentions(node).iter().any(is_type)
    };
    let recursive = program.iter().filter(is_recursive).count();
    let named_recursive = named.iter().filter(is_recursive).count();
    Some([
        log_len(named.len()),
        log_len(program.len()),
        log_len(recursive),
        log_len(named_recursive),
        log_len(recursive.saturating_sub(named_recursive)),
        log(program.iter().map(|&node| library.declaration(node).statement_length).sum()),
    ])
}
