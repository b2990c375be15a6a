//! Writes the dataset as flat binary arrays for the trainer's `data.py`. The layout is internal.

use std::io::{BufWriter, Write};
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

use super::examples::Example;
use super::labels::label;
use super::sampler::{Sampler, Split};
use super::training::Training;
use super::walks::ROOT_ROWS;
use crate::error::Result;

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
    let part = |theorem| sampler.combined_split(theorem);
    let training = sampler.training(targets, part, max_groups, progress)?;
    let Training { groups, queries } = &training;
    let examples = Example::all(store, queries, progress)?;

    progress.stage("Writing", 0);
    let (mut texts, mut distinct_targets) = (IndexSet::new(), IndexSet::new());
    let mut text_of = |node| texts.insert_full(node).0 as u32;
    let (mut cases, mut premise_texts, mut first_uses) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (query, Example { case, .. })) in queries.iter().zip(&examples).enumerate() {
        let (target_index, is_new) = distinct_targets.insert_full((query.target, query.place));
        first_uses.extend(is_new.then_some(index));
        let is_held_out = part(training.root(index)) == Split::Validation;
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
