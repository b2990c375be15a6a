//! Writes the dataset as flat binary arrays for `training/data.py`. The layout is internal.

use std::io::{BufWriter, Write};
use std::iter::successors;
use std::path::Path;

use bytemuck::Pod;
use indexmap::IndexSet;
use interesting_base::atomic;
use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_predict::features::FORMAT;
use interesting_predict::features::{NEIGHBOURS, PAIR_FEATURES, SUMMARY_FEATURES};
use interesting_scoring::graph;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{Given, Proofs};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::json;

use super::examples::{Example, Query};
use super::labels::{is_target, label};
use super::sampler::{Sampler, Split, Unit};
use super::walks::{self, ROOT_ROWS};
use crate::error::Result;

/// The maximum number of cited premises that are given in a single (see `Sampler::single`).
const MAX_CITED: u32 = 2;

/// The range of the distance, in citations, from a single's target to its deeper lemma.
const LEMMA_DEPTHS: std::ops::Range<u32> = 2..5;

/// A single gives 2ⁿ nearby theorems and 2ⁿ random ones, for a random n below this.
const UNRELATED_EXPONENT_LIMIT: u32 = 5;

/// How many theorems before a target count as nearby.
const NEARBY_THEOREMS: usize = 64;

/// One in this many targets is shown without its position in its file.
const OUT_OF_FILE_ONE_IN: u8 = 4;

impl Sampler<'_> {
    /// The stricter of `theorem`'s parts in the split by theorem and the split by module. A theorem
    /// that either split holds out is held out, so one model can be tested on both.
    fn combined_split(&self, theorem: Node) -> Split {
        self.split(Unit::Theorem, theorem).max(self.split(Unit::Module, theorem))
    }

    /// A *single*: a query for `theorem` with four premise sets that a user might give. The sets
    /// are the empty one, some cited premises, one deeper lemma, and theorems that may be
    /// unrelated, drawn from just before `theorem` and from `others`.
    fn single(&self, theorem: Node, others: &[Node]) -> Query {
        let (library, mut rng) = (self.library, self.rng("asked", theorem));
        let mut cited = walks::premises(library, theorem);
        rng.shuffle(&mut cited);
        cited.truncate(rng.u32(1..MAX_CITED + 1) as usize);
        let steps = rng.u32(LEMMA_DEPTHS) as usize;
        let down = successors(Some(theorem), |&node| rng.choice(walks::premises(library, node)));
        let deeper = Vec::from_iter(down.skip(1).take(steps).last());

        let count = 1 << rng.u32(..UNRELATED_EXPONENT_LIMIT);
        let nearby = (library.nodes(library.module_of(theorem)).start..theorem).rev();
        let nearby = nearby.filter(|&node| is_target(library, node)).take(NEARBY_THEOREMS);
        let mut unrelated = rng.choose_multiple(nearby, count);
        unrelated.extend((0..count).filter_map(|_| rng.choice(others)));
        Query { target: theorem, in_file: true, sets: vec![Vec::new(), cited, deeper, unrelated] }
    }
}

/// Writes examples for training and validation into `folder`: at most `max_groups` groups of
/// `targets`, and at most as many singles.
pub fn write(
    folder: &Path,
    sampler: Sampler,
    store: &StatementStore,
    targets: &[Node],
    max_groups: usize,
    progress: &dyn Progress,
) -> Result<()> {
    let library = sampler.library;
    let mut targets = targets.to_vec();
    targets.retain(|&target| sampler.combined_split(target) != Split::Test);
    let mut groups = sampler.groups(&targets, max_groups, progress)?;
    groups
        .retain(|group| sampler.combined_split(group.lemma) <= sampler.combined_split(group.root));
    let mut queries =
        Vec::from_iter(groups.iter().flat_map(|group| Query::of_group(library, group)));
    queries.extend(targets.iter().take(max_groups).map(|&target| sampler.single(target, &targets)));
    // Users often ask about a statement that has no position in a file.
    queries.iter_mut().for_each(|query| {
        query.in_file = sampler.rng("file", query.target).u8(..OUT_OF_FILE_ONE_IN) > 0
    });
    let examples = Example::all(store, &queries, progress)?;

    progress.stage("Writing", 0);
    let (mut texts, mut distinct_targets) = (IndexSet::new(), IndexSet::new());
    let mut text_of = |node| texts.insert_full(node).0 as u32;
    let (mut cases, mut premise_texts, mut first_uses) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (query, Example { case, .. })) in queries.iter().zip(&examples).enumerate() {
        let (target_index, is_new) = distinct_targets.insert_full((query.target, query.in_file));
        first_uses.extend(is_new.then_some(index));
        let root = groups.get(index / 2).map_or(query.target, |group| group.root);
        let is_held_out = sampler.combined_split(root) == Split::Validation;
        cases.push([
            target_index as u32,
            text_of(query.target),
            case.premises.len() as u32,
            is_held_out.into(),
        ]);
        premise_texts.extend(case.premises.iter().map(|premise| text_of(premise.node)));
    }
    let all = || examples.iter().map(|example| &example.case);
    let label_of = |e: &Example, r: usize| {
        e.labels.get(r).copied().filter(|_| !e.case.premise_sets[r].is_restated)
    };
    let labels =
        examples.iter().flat_map(|e| (0..ROOT_ROWS).map(move |r| label_of(e, r).unwrap_or(0)));
    let remaining = all().flat_map(|case| {
        (0..ROOT_ROWS)
            .map(|r| case.premise_sets.get(r).map_or([0.0; NEIGHBOURS], |row| row.remaining))
    });
    let covered = all().flat_map(|case| {
        (0..ROOT_ROWS).map(|r| case.premise_sets.get(r).map_or(0.0, |row| row.covered))
    });
    let given = all().flat_map(|case| {
        (0..case.premises.len()).map(|premise| -> [u8; ROOT_ROWS] {
            std::array::from_fn(|r| {
                case.premise_sets.get(r).is_some_and(|row| row.given[premise]).into()
            })
        })
    });
    let uses = |&first: &usize| {
        neighbour_uses(sampler, queries[first].target, &examples[first].neighbours)
    };
    let features = || first_uses.iter().map(|&first| &examples[first].case.target);
    let text = |&node: &Node| store.features(node).map_or("", |features| &*features.text);
    let header = json!({
        "format": FORMAT,
        "shape": { "summary": SUMMARY_FEATURES, "pair": PAIR_FEATURES, "neighbours": NEIGHBOURS, "rows": ROOT_ROWS },
        "groups": groups.len(),
        "texts": Vec::from_iter(texts.iter().map(text)),
    });
    save(folder, "cases", cases)?;
    save(folder, "labels", labels)?;
    save(folder, "remaining", remaining)?;
    save(folder, "covered", covered)?;
    save(folder, "given", given)?;
    save(folder, "premise_texts", premise_texts)?;
    save(folder, "premises", all().flat_map(|case| case.premises.iter().map(|p| p.features)))?;
    save(folder, "summary", features().map(|target| target.summary))?;
    save(folder, "neighbours", features().map(|target| target.neighbours))?;
    save(folder, "uses", first_uses.par_iter().map(uses).collect::<Vec<_>>())?;
    save(folder, "header", header.to_string().into_bytes())
}

/// The auxiliary labels of each neighbour: whether `target`'s proof cites it, whether that proof
/// depends on it, and the share of `target`'s V that their proofs have in common.
fn neighbour_uses(
    Sampler { library, .. }: Sampler,
    target: Node,
    neighbours: &[Node],
) -> [[f32; 3]; NEIGHBOURS] {
    let reach = |node| graph::walk(&Proofs { library, given: &Given::default() }, &[node]);
    let below: FxHashSet<_> = reach(target).into_iter().map(|step| step.0).collect();
    let whole = label(library, target, &[]) as f32;
    std::array::from_fn(|index| {
        neighbours.get(index).map_or([0.0; 3], |neighbour| {
            let shared = reach(*neighbour).into_iter().filter(|step| below.contains(&step.0));
            let shared: u32 = shared.map(|step| library.declaration(step.0).own_lines).sum();
            let is_cited = library.premises(target).contains(neighbour);
            [is_cited.into(), below.contains(neighbour).into(), shared as f32 / whole]
        })
    })
}

/// Writes the bytes of `items` to the file `name` in `folder`.
fn save<T: Pod>(folder: &Path, name: &str, items: impl IntoIterator<Item = T>) -> Result<()> {
    let fill = |file: &mut std::fs::File| {
        let mut out = BufWriter::new(file);
        items.into_iter().try_for_each(|item| out.write_all(bytemuck::bytes_of(&item)))?;
        out.flush()
    };
    Ok(atomic::replace(&folder.join(name), fill).map(drop).map_err(at_path(folder))?)
}
