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
    /// The least and the greatest of the tree's values.
    fn range(&self) -> (f32, f32) {
        match self {
            Self::Leaf(value) => (*value, *value),
            Self::Branch(_, _, below, others) => {
                let (below, others) = (below.range(), others.range());
                (below.0.min(others.0), below.1.max(others.1))
            }
        }
    }

    fn map(&self, change: &impl Fn(f32) -> f32) -> Self {
        match self {
            Self::Leaf(value) => Self::Leaf(change(*value)),
            Self::Branch(input, threshold, below, others) => {
                let [below, others] = [below, others].map(|tree| Box::new(tree.map(change)));
                Self::Branch(*input, *threshold, below, others)
            }
        }
    }

    /// A tree near this one that never falls when one of the first `inputs` inputs rises. Where the
    /// values on the two sides of such an input's threshold overlap, they meet in the middle.
    pub fn increasing_in(&self, inputs: usize) -> Self {
        let Self::Branch(input, threshold, below, others) = self else { return self.clone() };
        let [mut below, mut others] = [below, others].map(|tree| tree.increasing_in(inputs));
        if usize::from(*input) < inputs {
            let middle = below.range().1.midpoint(others.range().0);
            (below, others) = (below.map(&|v| v.min(middle)), others.map(&|v| v.max(middle)));
        }
        Self::Branch(*input, *threshold, Box::new(below), Box::new(others))
    }

    /// This tree with each value times `factor`, and rounded, which keeps its stored text short.
    pub fn scaled(&self, factor: f32) -> Self {
        const RESOLUTION: f32 = 1e4;
        self.map(&|value| (value * factor * RESOLUTION).round() / RESOLUTION)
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
