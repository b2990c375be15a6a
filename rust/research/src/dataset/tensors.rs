//! The dataset as the model reads it, in flat files for `training/data.py`. The layout is internal.

use std::io::{BufWriter, Write};
use std::iter::successors;
use std::path::Path;

use bytemuck::Pod;
use indexmap::IndexSet;
use interesting_base::atomic;
use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_predict::features::FORMAT;
use interesting_predict::features::{NEIGHBOURS, PAIR, SUMMARY};
use interesting_scoring::graph;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{Given, Proofs};
use interesting_scoring::statements::StatementStore;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::json;

use super::{Example, Job, ROOT_ROWS, Sampler, Split, Unit, label, walks};
use crate::error::Result;

impl Sampler<'_> {
    /// What either way of splitting holds out is held out, so one model can be tested both ways.
    fn strictest(&self, theorem: Node) -> Split {
        self.split(Unit::Theorem, theorem).max(self.split(Unit::Module, theorem))
    }

    /// `theorem` as users ask about it: with nothing given, with one or two of its premises, with a
    /// lemma further down, and with some that stand above it or among `others`, which may not help.
    fn as_asked(&self, theorem: Node, others: &[Node]) -> Job {
        let (library, mut rng) = (self.library, self.rng("asked", theorem));
        let mut cited = walks::premises(library, theorem);
        rng.shuffle(&mut cited);
        cited.truncate(rng.u32(1..3) as usize);
        let steps = rng.u32(2..5) as usize;
        let down = successors(Some(theorem), |&node| rng.choice(walks::premises(library, node)));
        let deeper = Vec::from_iter(down.skip(1).take(steps).last());

        let count = 1 << rng.u32(..5);
        let above = (library.nodes(library.module_of(theorem)).start..theorem).rev();
        let above = above.filter(|&node| super::is_target(library, node)).take(64);
        let mut any = rng.choose_multiple(above, count);
        any.extend((0..count).filter_map(|_| rng.choice(others)));
        Job { target: theorem, in_file: true, sets: vec![Vec::new(), cited, deeper, any] }
    }
}

/// Writes examples for training and validation into `folder`: at `most` that many groups of
/// `targets`, and as many of them alone.
pub fn write(
    folder: &Path,
    (sampler, store): (Sampler, &StatementStore),
    targets: &[Node],
    most: usize,
    progress: &dyn Progress,
) -> Result<()> {
    let library = sampler.library;
    let mut targets = targets.to_vec();
    targets.retain(|&target| sampler.strictest(target) != Split::Test);
    let mut groups = sampler.groups(&targets, most, progress)?;
    groups.retain(|group| sampler.strictest(group.lemma) <= sampler.strictest(group.root));
    let mut jobs = Vec::from_iter(groups.iter().flat_map(|group| Job::of_group(library, group)));
    jobs.extend(targets.iter().take(most).map(|&target| sampler.as_asked(target, &targets)));
    // A statement is often asked about away from its file.
    jobs.iter_mut().for_each(|job| job.in_file = sampler.rng("file", job.target).u8(..4) > 0);
    let examples = Example::all(store, &jobs, progress)?;

    progress.stage("Writing", 0);
    let (mut texts, mut outlooks) = (IndexSet::new(), IndexSet::new());
    let mut text_of = |node| texts.insert_full(node).0 as u32;
    let (mut cases, mut premise_texts, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
    for (place, (job, Example { case, .. })) in jobs.iter().zip(&examples).enumerate() {
        let (outlook, is_new) = outlooks.insert_full((job.target, job.in_file));
        firsts.extend(is_new.then_some(place));
        let root = groups.get(place / 2).map_or(job.target, |group| group.root);
        let is_held_out = sampler.strictest(root) == Split::Validation;
        cases.push([
            outlook as u32,
            text_of(job.target),
            case.premises.len() as u32,
            is_held_out.into(),
        ]);
        premise_texts.extend(case.premises.iter().map(|premise| text_of(premise.node)));
    }
    let all = || examples.iter().map(|example| &example.case);
    let row =
        |e: &Example, r: usize| e.labels.get(r).copied().filter(|_| !e.case.rows[r].is_restated);
    let labels = examples.iter().flat_map(|e| (0..ROOT_ROWS).map(move |r| row(e, r).unwrap_or(0)));
    let remaining = all().flat_map(|case| {
        (0..ROOT_ROWS).map(|r| case.rows.get(r).map_or([0.0; NEIGHBOURS], |row| row.remaining))
    });
    let covered = all()
        .flat_map(|case| (0..ROOT_ROWS).map(|r| case.rows.get(r).map_or(0.0, |row| row.covered)));
    let given = all().flat_map(|case| {
        (0..case.premises.len()).map(|premise| -> [u8; ROOT_ROWS] {
            std::array::from_fn(|r| case.rows.get(r).is_some_and(|row| row.given[premise]).into())
        })
    });
    let uses = |&first: &usize| uses(sampler, jobs[first].target, &examples[first].neighbours);
    let outlooks = || firsts.iter().map(|&first| &examples[first].case.outlook);
    let text = |&node: &Node| store.reading(node).map_or("", |reading| &*reading.text);
    let header = json!({
        "format": FORMAT,
        "shape": { "summary": SUMMARY, "pair": PAIR, "neighbours": NEIGHBOURS, "rows": ROOT_ROWS },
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
    save(folder, "summary", outlooks().map(|outlook| outlook.summary))?;
    save(folder, "neighbours", outlooks().map(|outlook| outlook.neighbours))?;
    save(folder, "uses", firsts.par_iter().map(uses).collect::<Vec<_>>())?;
    save(folder, "header", header.to_string().into_bytes())
}

/// A second thing to learn: for each neighbour, whether the real proof cites it, whether it rests
/// on it, and what share of the proof the two have in common.
fn uses(
    Sampler { library, .. }: Sampler,
    target: Node,
    neighbours: &[Node],
) -> [[f32; 3]; NEIGHBOURS] {
    let reach = |node| graph::walk(&Proofs { library, given: &Given::default() }, &[node]);
    let below: FxHashSet<_> = reach(target).into_iter().map(|step| step.0).collect();
    let whole = label(library, target, &[]) as f32;
    std::array::from_fn(|place| {
        neighbours.get(place).map_or([0.0; 3], |neighbour| {
            let shared = reach(*neighbour).into_iter().filter(|step| below.contains(&step.0));
            let shared: u32 = shared.map(|step| library.declaration(step.0).own_lines).sum();
            let is_cited = library.premises(target).contains(neighbour);
            [is_cited.into(), below.contains(neighbour).into(), shared as f32 / whole]
        })
    })
}

fn save<T: Pod>(folder: &Path, name: &str, items: impl IntoIterator<Item = T>) -> Result<()> {
    let fill = |file: &mut std::fs::File| {
        let mut out = BufWriter::new(file);
        items.into_iter().try_for_each(|item| out.write_all(bytemuck::bytes_of(&item)))?;
        out.flush()
    };
    Ok(atomic::replace(&folder.join(name), fill).map(drop).map_err(at_path(folder))?)
}
