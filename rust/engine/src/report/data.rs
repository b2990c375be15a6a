//! Assembles the report's JSON from a library's scores.

use interesting_base::progress::Progress;
use interesting_scoring::graph;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::scores::{self, Bin, Column, Score};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::matrix::{Cell, matrix};
use super::{areas, sources};
use crate::error::Result;
use crate::score::Scores;

/// How many of the first theorems by each of significance, I and users have their statements in the
/// page. With more theorems than three times this, the others have none.
const MAX_STATEMENTS: usize = 20_000;

/// The data of the HTML report, as `web/src/report/data.ts` reads it.
#[derive(Serialize)]
pub struct Report<'l> {
    title: String,
    population: String,
    warnings: &'l [String],
    /// How many of the theorems are ranked. The others are their dependencies.
    ranked: usize,
    theorems: Columns<'l>,
    modules: Vec<Module<'l>>,
    histogram: Vec<Bin>,
    areas: Vec<String>,
    matrix: Vec<Cell>,
    /// Spearman's ρ of I with utility and with users, among the theorems that are used.
    correlations: [Option<f64>; 2],
}

/// One list for each field, which takes a third of the room that records would.
#[derive(Default, Serialize)]
struct Columns<'l> {
    name: Vec<&'l str>,
    module: Vec<usize>,
    line: Vec<u32>,
    statement_length: Vec<u32>,
    own_lines: Vec<u32>,
    proof_lines: Vec<u32>,
    description_length: Vec<u32>,
    interestingness: Vec<f32>,
    significance: Vec<f32>,
    /// Each theorem's percentile, in tenths.
    percentile: Vec<u16>,
    users: Vec<u32>,
    utility: Vec<u64>,
    /// 1 for `sorry`, 2 for deprecated and 4 for approximate.
    marks: Vec<u8>,
    /// The indices of each theorem's premises, largest V first.
    premises: Vec<Vec<u32>>,
    /// The index of the theorem that each is a variant of, or its own index.
    group: Vec<u32>,
    statement: Vec<String>,
}

#[derive(Serialize)]
struct Module<'l> {
    name: &'l str,
    address: Option<String>,
    area: Option<usize>,
}

/// Those of `scores` whose statements are in the page.
fn with_statements(library: &Library, scores: &[Score]) -> Vec<Node> {
    let (mut rest, mut taken) = (scores.to_vec(), Vec::new());
    for column in [Column::Significance, Column::Users, Column::Interestingness] {
        scores::rank(library, &mut rest, column);
        taken.extend(rest.drain(..rest.len().min(MAX_STATEMENTS)).map(|score| score.node));
    }
    taken
}

impl<'l> Report<'l> {
    /// The report on `scored`. `source_url` is where the project's own files can be read.
    pub fn new(
        mut scored: Scores<'l>,
        source_url: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        scored.sort(Column::Interestingness);
        let Scores { project, theorems: mut scores, population, basis, given, deprecated } = scored;
        let (given, population) = (&given, &population);
        let (library, ranked) = (project.library(), scores.len());
        let used = || scores.iter().filter(|score| score.users > 0);
        let correlations = [
            scores::spearman(used().map(|s| (s.utility as f64, s.interestingness))),
            scores::spearman(used().map(|s| (s.users.into(), s.interestingness))),
        ];
        let nodes: Vec<_> = scores.iter().map(|score| score.node).collect();
        let dependencies = graph::walk(&scores::Proofs { library, given }, &nodes);
        let mut rows: FxHashMap<Node, u32> = nodes.iter().copied().zip(0..).collect();
        let dependencies =
            Vec::from_iter(dependencies.iter().map(|n| n.0).filter(|n| !rows.contains_key(n)));
        rows.extend(dependencies.iter().copied().zip(ranked as u32..));
        scores.extend(scores::score_with(
            library,
            project.users(),
            given,
            &dependencies,
            progress,
        )?);

        progress.stage("Reading statements", 0);
        let mut statements = project.source_texts(&with_statements(library, &scores[..ranked]))?;
        let module_indices: FxHashMap<_, _> = project.all.iter().zip(0..).collect();
        let mut theorems = Columns {
            group: scores::group_variants(library, project.users(), given, &scores[..ranked]),
            ..Columns::default()
        };
        for score in &scores {
            let record = project.record(score, population);
            let mut premises = Vec::from_iter(
                library.premises(score.node).iter().flat_map(|p| rows.get(p).copied()),
            );
            premises.sort_by_key(|&row| (u32::MAX - scores[row as usize].proof_lines, row));
            let marks = record.marks;
            theorems.name.push(record.name);
            theorems.module.push(module_indices[&library.module_of(score.node)]);
            theorems.line.push(record.line);
            theorems.statement_length.push(record.statement_length);
            theorems.own_lines.push(record.own_lines);
            theorems.proof_lines.push(record.proof_lines);
            theorems.description_length.push(record.description_length);
            theorems.interestingness.push(record.interestingness as f32);
            theorems.significance.push(record.significance as f32);
            theorems.percentile.push((record.percentile * 10.0) as u16);
            theorems.users.push(record.users);
            theorems.utility.push(record.utility);
            theorems.marks.push(
                u8::from(marks.sorry)
                    | u8::from(marks.deprecated) << 1
                    | u8::from(marks.approximate) << 2,
            );
            theorems.premises.push(premises);
        }
        let stated = nodes.iter().map(|node| statements.remove(node).unwrap_or_default());
        theorems.statement = stated.collect();

        let areas = areas::divide(library, &project.chosen, deprecated);
        let area_of: FxHashMap<_, _> = areas
            .iter()
            .zip(0..)
            .flat_map(|(area, n)| area.modules.iter().map(move |m| (m, n)))
            .collect();
        let mut urls = sources::urls(project, source_url);
        let module = |id: &ModuleId| Module {
            name: project.module_name(*id),
            address: urls.remove(id),
            area: area_of.get(id).copied(),
        };
        Ok(Self {
            title: project.targets.names.join(", "),
            population: basis.describe(),
            warnings: &project.warnings,
            modules: project.all.iter().map(module).collect(),
            histogram: population.histogram(),
            matrix: matrix(library, &areas, progress)?,
            areas: areas.into_iter().map(|area| area.name).collect(),
            ranked,
            theorems,
            correlations,
        })
    }
}
