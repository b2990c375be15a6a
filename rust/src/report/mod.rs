//! The data of the HTML report, which `web/report` draws. Every score in it is computed here.

mod areas;
mod sources;

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::error::Result;
use crate::graph;
use crate::library::{Library, ModuleId, Node};
use crate::project::Loaded;
use crate::scores::{self, Bin, Given, Population, Score};
use crate::watch::Watch;

const PAGE: &str = include_str!("../../../web/dist/report.html");

/// Where the data goes in a page.
const SLOT: &str = "\"REPORT_DATA\"";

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

/// What a report is about.
pub struct Subject<'l> {
    /// The project.
    pub loaded: &'l Loaded<'l>,
    /// What is given.
    pub given: &'l Given,
    /// The theorems to rank, best first.
    pub scores: Vec<Score>,
    /// Their values of I.
    pub population: &'l Population,
    /// Whether deprecated ones are among them.
    pub deprecated: bool,
}

impl<'l> Report<'l> {
    /// The report on `subject`, whose population has this `description`.
    pub fn new(
        Subject { loaded, given, mut scores, population, deprecated }: Subject<'l>,
        description: String,
        source_url: Option<&str>,
        watch: &dyn Watch,
    ) -> Result<Self> {
        let (library, ranked) = (loaded.library, scores.len());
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
        scores.extend(scores::score(library, &loaded.all, given, &below, watch)?);

        watch.stage("Reading statements", 0);
        let mut statements = loaded.written(&nodes[..ranked.min(STATED)])?;
        let places: FxHashMap<_, _> = loaded.all.iter().zip(0..).collect();
        let mut theorems =
            Columns { group: groups(library, &scores[..ranked], &rows), ..Columns::default() };
        for score in &scores {
            let record = loaded.record(score, population);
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

        let areas = areas::divide(library, &loaded.chosen, deprecated);
        let area_of: FxHashMap<_, _> = areas
            .iter()
            .zip(0..)
            .flat_map(|(area, n)| area.modules.iter().map(move |m| (m, n)))
            .collect();
        let mut addresses = sources::addresses(loaded, source_url);
        let module = |id: &ModuleId| Module {
            name: loaded.place(*id).0,
            address: addresses.remove(id),
            area: area_of.get(id).copied(),
        };
        Ok(Self {
            title: loaded.targets.names.join(", "),
            population: description,
            warnings: &loaded.session.warnings,
            modules: loaded.all.iter().map(module).collect(),
            histogram: population.histogram(),
            matrix: areas::matrix(library, &areas, watch)?,
            areas: areas.into_iter().map(|area| area.name).collect(),
            ranked,
            theorems,
            correlations,
        })
    }

    /// Writes the page.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        fill(PAGE, self, out)
    }
}

/// Writes a `page` of `web/dist` with `data` in it.
pub fn fill(page: &str, data: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let (before, after) = page.split_once(SLOT).unwrap_or((page, ""));
    // With no `<` in it, no name can end the element that holds the data.
    let data = serde_json::to_string(data)?.replace('<', r"\u003c");
    [before, &data, after].iter().try_for_each(|part| out.write_all(part.as_bytes()))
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
