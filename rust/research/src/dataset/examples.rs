//! Computes the model's input for a library's theorems, each from earlier declarations only.

use interesting_base::progress::{NoProgress, Progress};
use interesting_predict::features::{Case, KnownTheorems, Neighbourhood, Target};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;

use super::labels::label;
use super::walks::{Group, ROOT_ROWS};
use crate::error::Result;

/// Where a query's target is taken to stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// Before all the theorems of its file, as if it were the first law about its definitions.
    FirstInFile,
    /// After the theorems that precede it, but in another file.
    Elsewhere,
    /// Where it does stand.
    InFile,
}

/// A theorem whose V is to be predicted, given each of several sets of premises.
#[derive(Clone)]
pub struct Query {
    /// The theorem whose V is predicted.
    pub target: Node,
    /// Where the predictor is told that the target stands.
    pub place: Place,
    /// The sets of given premises.
    pub sets: Vec<Vec<Node>>,
}

/// The model's input for a [`Query`], with the exact labels.
pub struct Example {
    /// The model's input.
    pub case: Case,
    /// The known theorems that are most similar to the target.
    pub neighbours: Vec<Node>,
    /// The target's V, given each set of premises.
    pub labels: Vec<u32>,
}

impl Query {
    /// The two queries of `group`: the rows about its root, and those about its lemma.
    pub fn of_group(library: &Library, group: &Group) -> [Self; 2] {
        let mut sets = Vec::from(group.rows(library).map(|row| row.premises));
        let lemma =
            Self { target: group.lemma, place: Place::InFile, sets: sets.split_off(ROOT_ROWS) };
        [Self { target: group.root, place: Place::InFile, sets }, lemma]
    }
}

impl Example {
    /// The example for each of `queries`, in their order.
    pub fn all(
        store: &StatementStore,
        queries: &[Query],
        progress: &dyn Progress,
    ) -> Result<Vec<Self>> {
        let library = store.library;
        let mut order = Vec::from_iter(queries.iter().zip(0_usize..));
        order.sort_by_key(|(Query { target, place, .. }, _)| {
            (library.module_of(*target), *place != Place::FirstInFile, *target, *place)
        });
        let module_of = |(query, _): &(&Query, usize)| library.module_of(query.target);
        let files = Vec::from_iter(order.chunk_by(|a, b| module_of(a) == module_of(b)));
        let modules =
            library.closure(&Vec::from_iter(files.iter().map(|file| module_of(&file[0]))));
        store.fetch(modules.iter().filter_map(|&module| library.nodes(module).next()), progress)?;

        progress.stage("Finding neighbours", queries.len());
        let of_file = |file: &[(&Query, usize)]| {
            let mut known = KnownTheorems::start_of(library, module_of(&file[0]), |_| true);
            let mut examples = Vec::new();
            for same_target in
                file.chunk_by(|a, b| (a.0.target, a.0.place) == (b.0.target, b.0.place))
            {
                let &Query { target: node, place, .. } = same_target[0].0;
                if place != Place::FirstInFile {
                    known.read_to(node);
                }
                let target = Target::of(store, node, place == Place::InFile)?;
                let neighbourhood = Neighbourhood::new(&known, store, &target, &NoProgress)?;
                let target_features = neighbourhood.target_features();
                for &(query, index) in same_target {
                    progress.check_cancelled()?;
                    progress.step();
                    let sets = Vec::from_iter(query.sets.iter().map(Vec::as_slice));
                    let example = Self {
                        case: neighbourhood.case(&target_features, &sets, &NoProgress)?,
                        neighbours: neighbourhood.theorems.clone(),
                        labels: sets.iter().map(|set| label(library, node, set)).collect(),
                    };
                    examples.push((index, example));
                }
            }
            Ok(examples)
        };
        let done = files.into_par_iter().with_max_len(1).map(of_file);
        let mut examples = Vec::from_iter(done.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        examples.sort_unstable_by_key(|&(index, _)| index);
        Ok(examples.into_iter().map(|(_, example)| example).collect())
    }
}
