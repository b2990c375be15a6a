//! A sum of regression trees, in the form in which it is stored.

use serde::{Deserialize, Serialize};

/// A regression tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Split {
    /// The tree's value.
    Leaf(f32),
    /// The index of an input, a threshold, the tree for values below it, and that for the others.
    Branch(u16, f32, Box<Split>, Box<Split>),
}

impl Split {
    /// This tree with each value times `factor`, and rounded, which keeps its stored text short.
    pub fn scaled(&self, factor: f32) -> Self {
        const RESOLUTION: f32 = 1e4;
        match self {
            Self::Leaf(value) => Self::Leaf((value * factor * RESOLUTION).round() / RESOLUTION),
            Self::Branch(input, threshold, below, others) => {
                let [below, others] = [below, others].map(|tree| Box::new(tree.scaled(factor)));
                Self::Branch(*input, *threshold, below, others)
            }
        }
    }
}

/// Regression trees whose values add up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forest(pub Vec<Split>);

impl Forest {
    /// The sum of the trees' values. An input that is missing counts as 0.
    pub fn value(&self, inputs: &[f32]) -> f64 {
        let value = |mut tree: &Split| loop {
            match tree {
                Split::Leaf(value) => return f64::from(*value),
                Split::Branch(input, threshold, below, others) => {
                    let input = inputs.get(usize::from(*input)).unwrap_or(&0.0);
                    tree = if input < threshold { below } else { others };
                }
            }
        };
        self.0.iter().map(value).sum()
    }
}
