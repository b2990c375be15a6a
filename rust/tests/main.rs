//! The tests of all the Rust crates. Only those of the engine need Lean.
#![allow(clippy::unwrap_used, reason = "clippy does not count the helpers as tests")]

mod cache;
mod chat;
mod discover;
mod engine;
mod fuzz;
mod ground;
mod hardness;
mod header;
mod laws;
mod outline;
mod pasted;
mod predict;
mod reach;
mod significance;
mod source;
mod synthetic;
mod text;

/// Runs `check` with each of `rounds` seeds. `INTERESTING_ROUNDS=100` runs a hundred times as many.
fn seeded(rounds: u64, check: impl Fn(&mut fastrand::Rng) + std::panic::RefUnwindSafe) {
    let factor: u64 = std::env::var("INTERESTING_ROUNDS").map_or(1, |n| n.parse().unwrap());
    for seed in 0..rounds * factor {
        let outcome = std::panic::catch_unwind(|| check(&mut fastrand::Rng::with_seed(seed)));
        assert!(outcome.is_ok(), "seed {seed}");
    }
}
