//! Puts theorems of a library to the predictor, each as if nothing stood after it yet.

use interesting_base::progress::{NoProgress, Progress};
use interesting_predict::features::{Case, KnownTheorems, Neighbourhood, Target};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;

use super::{Group, ROOT_ROWS, label};
use crate::error::Result;

/// A theorem, to be predicted under some sets of premises.
#[derive(Clone)]
pub struct Job {
    /// The theorem.
    pub target: Node,
    /// Whether the predictor may know which theorems stand right above it.
    pub in_file: bool,
    /// The sets.
    pub sets: Vec<Vec<Node>>,
}

/// A job, as the model reads it, with the right answers.
pub struct Example {
    /// What the model reads.
    pub case: Case,
    /// The target's neighbours.
    pub neighbours: Vec<Node>,
    /// V under each set.
    pub labels: Vec<u32>,
}

impl Job {
    /// The rows of `group` about its root, and those about its lemma.
    pub fn of_group(library: &Library, group: &Group) -> [Self; 2] {
        let mut sets = Vec::from(group.rows(library).map(|row| row.1));
        let lemma = Self { target: group.lemma, in_file: true, sets: sets.split_off(ROOT_ROWS) };
        [Self { target: group.root, in_file: true, sets }, lemma]
    }
}

impl Example {
    /// One for each of `jobs`.
    pub fn all(store: &StatementStore, jobs: &[Job], progress: &dyn Progress) -> Result<Vec<Self>> {
        let library = store.library;
        let mut order = Vec::from_iter(jobs.iter().zip(0_usize..));
        order.sort_by_key(|(job, _)| (job.target, job.in_file));
        let home = |(job, _): &(&Job, usize)| library.module_of(job.target);
        let files = Vec::from_iter(order.chunk_by(|a, b| home(a) == home(b)));
        let modules = library.closure(&Vec::from_iter(files.iter().map(|file| home(&file[0]))));
        store.fetch(modules.iter().filter_map(|&module| library.nodes(module).next()), progress)?;

        progress.stage("Finding neighbours", jobs.len());
        let of_file = |file: &[(&Job, usize)]| {
            let mut known = KnownTheorems::start_of(library, home(&file[0]), |_| true);
            let mut examples = Vec::new();
            for alike in
                file.chunk_by(|a, b| (a.0.target, a.0.in_file) == (b.0.target, b.0.in_file))
            {
                let &Job { target: node, in_file, .. } = alike[0].0;
                known.read_to(node);
                let target = Target::of(store, node, in_file)?;
                let around = Neighbourhood::new(&known, store, &target, &NoProgress)?;
                let outlook = around.target_features();
                for &(job, place) in alike {
                    progress.check_cancelled()?;
                    progress.step();
                    let sets = Vec::from_iter(job.sets.iter().map(Vec::as_slice));
                    let example = Self {
                        case: around.case(&outlook, &sets, &NoProgress)?,
                        neighbours: around.theorems.clone(),
                        labels: sets.iter().map(|set| label(library, node, set)).collect(),
                    };
                    examples.push((place, example));
                }
            }
            Ok(examples)
        };
        let done = files.into_par_iter().with_max_len(1).map(of_file);
        let mut examples = Vec::from_iter(done.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        examples.sort_unstable_by_key(|pair| pair.0);
        Ok(examples.into_iter().map(|pair| pair.1).collect())
    }
}
