//! Fits boosted regression trees.

use forust_ml::constraints::Constraint;
use forust_ml::objective::ObjectiveType;
use forust_ml::tree::Tree;
use forust_ml::{GradientBooster, Matrix};
use interesting_base::error::internal;
use interesting_predict::correction::{Forest, Split};

use crate::error::Result;

/// The least number of rows in a leaf.
const MIN_LEAF_WEIGHT: f32 = 20.0;

/// Into how many ranges each input is cut.
const HISTOGRAM_BINS: u16 = 64;

/// The hyperparameters of boosting.
#[derive(Clone, Copy)]
pub struct Boosting {
    /// The number of trees.
    pub trees: usize,
    /// The factor of each tree's values.
    pub learning_rate: f32,
    /// The greatest depth of a tree.
    pub max_depth: usize,
    /// The trees are increasing in this many inputs, at the start.
    pub increasing: usize,
}

/// The part of a fitted tree below the node `index`.
fn subtree(tree: &Tree, index: usize) -> Split {
    let node = &tree.nodes[index];
    if node.is_leaf {
        return Split::Leaf(node.weight_value);
    }
    let [below, others] =
        [node.left_child, node.right_child].map(|child| Box::new(subtree(tree, child)));
    let threshold = (node.split_value as f32).clamp(f32::MIN, f32::MAX);
    Split::Branch(node.split_feature as u16, threshold, below, others)
}

impl Boosting {
    /// The trees with the least squared error on `rows`, each with its inputs and its label.
    pub fn fit(self, rows: &[(&[f32], f64)]) -> Result<Forest> {
        let columns = rows.first().map_or(0, |row| row.0.len());
        let column = |index| rows.iter().map(move |row| f64::from(row.0[index]));
        let table = Vec::from_iter((0..columns).flat_map(column));
        let labels = Vec::from_iter(rows.iter().map(|row| row.1));
        let increasing = (0..self.increasing).map(|input| (input, Constraint::Positive));
        let mut booster = GradientBooster::default()
            .set_objective_type(ObjectiveType::SquaredLoss)
            .set_iterations(self.trees)
            .set_learning_rate(self.learning_rate)
            .set_max_depth(self.max_depth)
            .set_min_leaf_weight(MIN_LEAF_WEIGHT)
            .set_nbins(HISTOGRAM_BINS)
            .set_monotone_constraints(Some(increasing.collect()));
        booster
            .fit_unweighted(&Matrix::new(&table, rows.len(), columns), &labels, None)
            .map_err(internal)?;
        // The library keeps to the constraints only roughly.
        let trees = booster.trees.iter().map(|tree| subtree(tree, 0).increasing_in(self.increasing));
        Ok(Forest(trees.chain([Split::Leaf(booster.base_score as f32)]).collect()))
    }
}
