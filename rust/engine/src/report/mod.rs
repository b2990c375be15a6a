//! The data of the HTML report, which `web/report` draws. Every score in it is computed here.

mod areas;
mod sources;

use interesting_base::progress::Progress;
use interesting_scoring::graph;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::scores::{self, Bin, Column, Score};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::score::Scores;

/// How many of the best theorems have their statements in the page.
const STATED: usize = 20_000;

/// A corollary has at most this many lines of its own…
const COROLLARY_LINES: u32 = 3;

/// …and the lemma that it is folded under carries at least this share of its V.
const CARRIED_SHARE: f64 = 0.9;

/// What `web/src/report/data.ts` reads.
#[derive(Serialize)]
pub struct Report<'l> {
    title: String,
    population: String,
    warnings: &'l [String],
    /// How many of the theorems are ranked. The others are what those rest on.
    ranked: usize,
    theorems: Columns<'l>,
    modules: Vec<Module<'l>>,
    histogram: Vec<Bin>,
    areas: Vec<String>,
    matrix: Vec<areas::Cell>,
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
    /// In tenths.
    percentile: Vec<u16>,
    users: Vec<u32>,
    utility: Vec<u64>,
    /// 1 for `sorry`, 2 for deprecated and 4 for approximate.
    marks: Vec<u8>,
    /// Largest V first.
    premises: Vec<Vec<u32>>,
    /// The theorem that each is folded under, or its own number.
    group: Vec<u32>,
    statement: Vec<String>,
}

#[derive(Serialize)]
struct Module<'l> {
    name: &'l str,
    address: Option<String>,
    area: Option<usize>,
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
        let below = graph::walk(&scores::Proofs { library, given }, &nodes);
        let mut rows: FxHashMap<Node, u32> = nodes.iter().copied().zip(0..).collect();
        let below = Vec::from_iter(below.iter().map(|n| n.0).filter(|n| !rows.contains_key(n)));
        rows.extend(below.iter().copied().zip(ranked as u32..));
        scores.extend(scores::score(library, &project.all, given, &below, progress)?);

        progress.stage("Reading statements", 0);
        let mut statements = project.written(&nodes[..ranked.min(STATED)])?;
        let places: FxHashMap<_, _> = project.all.iter().zip(0..).collect();
        let mut theorems =
            Columns { group: groups(library, &scores[..ranked], &rows), ..Columns::default() };
        for score in &scores {
            let record = project.record(score, population);
            let mut premises = Vec::from_iter(
                library.premises(score.node).iter().flat_map(|p| rows.get(p).copied()),
            );
            premises.sort_by_key(|&row| (u32::MAX - scores[row as usize].proof_lines, row));
            let marks = record.marks;
            theorems.name.push(record.name);
            theorems.module.push(places[&library.module_of(score.node)]);
            theorems.line.push(record.line);
            theorems.statement_length.push(record.statement_length);
            theorems.own_lines.push(record.own_lines);
            theorems.proof_lines.push(record.proof_lines);
            theorems.description_length.push(record.description_length);
            theorems.interestingness.push(record.interestingness as f32);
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
        let stated =
            nodes.iter().take(STATED).map(|node| statements.remove(node).unwrap_or_default());
        theorems.statement = stated.collect();

        let areas = areas::divide(library, &project.chosen, deprecated);
        let area_of: FxHashMap<_, _> = areas
            .iter()
            .zip(0..)
            .flat_map(|(area, n)| area.modules.iter().map(move |m| (m, n)))
            .collect();
        let mut addresses = sources::addresses(project, source_url);
        let module = |id: &ModuleId| Module {
            name: project.module_name(*id),
            address: addresses.remove(id),
            area: area_of.get(id).copied(),
        };
        Ok(Self {
            title: project.targets.names.join(", "),
            population: basis.describe(),
            warnings: &project.warnings,
            modules: project.all.iter().map(module).collect(),
            histogram: population.histogram(),
            matrix: areas::matrix(library, &areas, progress)?,
            areas: areas.into_iter().map(|area| area.name).collect(),
            ranked,
            theorems,
            correlations,
        })
    }
}

/// For each of the `ranked` theorems, the deepest one that it is a short corollary of, or itself.
fn groups(library: &Library, ranked: &[Score], rows: &FxHashMap<Node, u32>) -> Vec<u32> {
    let carrier = |score: &Score| {
        let declaration = library.declaration(score.node);
        let original = Some(library.original(score.node)).filter(|&n| n != score.node);
        let short = score.carrier.filter(|_| declaration.own_lines <= COROLLARY_LINES);
        let row = *rows.get(&original.or(short.map(|carrier| carrier.0))?)?;
        let is_below =
            original.is_some() || ranked.get(row as usize)?.proof_lines < score.proof_lines;
        (is_below && (row as usize) < ranked.len()).then_some(row)
    };
    // A carrier has a smaller V, or is no alias, and so is settled before what it carries.
    let mut order: Vec<_> = (0..ranked.len()).collect();
    order.sort_by_key(|&row| {
        (ranked[row].proof_lines, library.original(ranked[row].node) != ranked[row].node)
    });
    let mut groups: Vec<_> = (0..ranked.len() as u32).collect();
    for row in order {
        let enough = CARRIED_SHARE * f64::from(ranked[row].proof_lines);
        let head = carrier(&ranked[row]).map(|carrier| groups[carrier as usize]);
        let head = head.filter(|&head| f64::from(ranked[head as usize].proof_lines) >= enough);
        groups[row] = head.unwrap_or(groups[row]);
    }
    groups
}
