//! The model's input for one target, and the sizes of its vectors.

use std::sync::Arc;

use interesting_scoring::library::Node;
use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::definitions;
use super::gaps::GAPS;
use super::neighbours::NEIGHBOURS;
use super::program::PROGRAM_FEATURES;

/// The version of the features, and of the files of the models that read them.
pub const FORMAT: u32 = 1;

/// The number of features of the target.
pub const SUMMARY_FEATURES: usize = 36 + definitions::FEATURES;

/// How many of the target's features, at the start, are counts and lengths of the statement alone.
pub const COUNT_FEATURES: usize = 7;

/// The number of features of a theorem in relation to the target.
pub const PAIR_FEATURES: usize = 32;

/// The index of ln(1 + V) among a theorem's features.
pub const COST_INDEX: usize = 1;

/// The index of the similarity to the target among a theorem's features.
pub const SIMILARITY_INDEX: usize = 2;

/// The index of √(share of the similar theorems that cite it) among a theorem's features.
pub const CITED_INDEX: usize = 18;

/// The features of a target that do not depend on the premises.
#[derive(Serialize, Deserialize)]
pub struct TargetFeatures {
    /// The names of the target's constants, which the model tokenises.
    pub text: Arc<str>,
    /// The features of the statement and of its vocabulary.
    #[serde(with = "BigArray")]
    pub summary: [f32; SUMMARY_FEATURES],
    /// The features of each neighbour, padded with zeros.
    #[serde(with = "BigArray")]
    pub neighbours: [[f32; PAIR_FEATURES]; NEIGHBOURS],
    /// The features of the new program that the target is about, if it is about one.
    pub program: Option<[f32; PROGRAM_FEATURES]>,
}

/// A theorem that is given.
#[derive(Serialize, Deserialize)]
pub struct Premise {
    /// The theorem's number in the library.
    pub node: Node,
    /// The names of the theorem's constants, which the model tokenises.
    pub text: Arc<str>,
    /// The theorem's features in relation to the target.
    pub features: [f32; PAIR_FEATURES],
}

/// One set of premises.
#[derive(Serialize, Deserialize)]
pub struct PremiseSet {
    /// For each of the case's premises, whether it is in this set.
    pub given: Vec<bool>,
    /// ln(1 + V) of each neighbour, given this set.
    #[serde(with = "BigArray")]
    pub remaining: [f32; NEIGHBOURS],
    /// ln(1 + V) of this set's theorems together.
    pub covered: f32,
    /// Whether a theorem in this set has the same statement as the target.
    pub is_restated: bool,
    /// How much of the target's statement this set says nothing about.
    pub gaps: [f32; GAPS],
}

impl PremiseSet {
    /// Whether the set has a premise that the target's proof could cite.
    pub fn has_premises(&self) -> bool {
        self.given.contains(&true)
    }
}

/// The model's input for one target under several sets of premises.
#[derive(Serialize, Deserialize)]
pub struct Case {
    /// The features of the target.
    pub target: Arc<TargetFeatures>,
    /// The premises of all the sets, without those that a proof of the target could not cite.
    pub premises: Vec<Premise>,
    /// The sets of premises. The model makes one estimate for each.
    pub premise_sets: Vec<PremiseSet>,
}
