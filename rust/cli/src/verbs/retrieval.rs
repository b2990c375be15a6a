//! `interesting evaluate --pool` and `--docstrings`: measures the retrieval that `ground` uses.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::RangedU64ValueParser;
use interesting_base::text::{self, counted};
use interesting_llm::embed::EmbedderOptions;
use interesting_predict::estimator::Provider;
use interesting_research::ground::citing_papers::Pool;
use interesting_research::ground::date::Date;
use interesting_research::ground::store::EmbeddingStore;
use interesting_research::ground::{
    Docstrings, Encoder, Index, Kind, Retriever, Weights, docstrings, files,
};
use serde::Serialize;
use serde_json::json;

use crate::error::Result;
use crate::host::Host;
use crate::options::{Endpoint, Format, Modules};
use crate::progress::ProgressBar;
use crate::{output, table};

/// The options of `evaluate` that are about the model of proof lengths.
const MODEL_OPTIONS: [&str; 8] =
    ["model", "calibrated", "split_by", "groups", "on", "no_baselines", "compare", "plot"];

#[derive(Args)]
#[group(skip)]
#[command(next_help_heading = "Measuring `ground` instead")]
pub struct Retrieval {
    /// Papers with dates and references: measure H@k and Gap for finding the later ones
    #[arg(long, value_name = "FILE", group = "retrieval", requires = "cutoff", conflicts_with_all = MODEL_OPTIONS)]
    pool: Option<PathBuf>,
    /// The last year, month or day whose papers are known, such as 2023-12-31
    #[arg(long, value_name = "DATE", requires = "pool")]
    cutoff: Option<Date>,
    /// Start from the known papers that at least N later ones cite
    #[arg(long, value_name = "N", default_value_t = 1, requires = "pool")]
    citers: usize,
    /// The values of k, separated by commas
    #[arg(
        long,
        value_name = "K",
        value_delimiter = ',',
        default_value = "1,10,100",
        requires = "pool",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..)
    )]
    hits: Vec<usize>,
    /// Hide the theorems' docstrings, and measure how often each finds its theorem
    #[arg(long, group = "retrieval", conflicts_with_all = MODEL_OPTIONS)]
    docstrings: bool,
    /// A folder with a sentence embedder, as for `ground`
    #[arg(long, value_name = "FOLDER", requires = "retrieval")]
    embedder: Option<PathBuf>,
    /// A folder with a trained encoder, as for `ground`
    #[arg(long, value_name = "FOLDER", requires = "retrieval")]
    encoder: Option<PathBuf>,
    #[command(flatten)]
    endpoint: Endpoint,
}

/// The options of `evaluate` that also apply to measuring retrieval.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub host: Host,
    pub modules: &'a Modules,
    pub provider: Provider,
    pub seed: u64,
    pub format: Format,
}

impl Retrieval {
    /// Measures retrieval and prints the result. Returns `None` without `--pool` or `--docstrings`.
    pub fn run(&self, shared: Shared, out: &mut impl Write) -> Option<Result<()>> {
        let choice = EmbedderOptions { embedder: self.embedder.clone(), provider: shared.provider };
        match self.pool.as_deref().zip(self.cutoff) {
            Some((pool, cutoff)) => Some(later_papers(self, shared, &choice, pool, cutoff, out)),
            None => self.docstrings.then(|| hidden_docstrings(self, shared, &choice, out)),
        }
    }
}

fn json(
    out: &mut impl Write,
    body: impl Serialize,
    embedder: &str,
    warnings: &[String],
) -> Result<()> {
    let mut body = json!(body);
    (body["embedder"], body["warnings"]) = (embedder.into(), warnings.into());
    output::json(out, body)
}

fn later_papers(
    options: &Retrieval,
    args: Shared,
    choice: &EmbedderOptions,
    path: &Path,
    cutoff: Date,
    out: &mut impl Write,
) -> Result<()> {
    let client = options.endpoint.client()?;
    let files::Papers { papers, problems: mut warnings } = files::read(path)?;
    let pool = Pool::new(papers, cutoff, options.citers, &mut warnings)?;
    let progress = &ProgressBar::new();
    let snapshot = args.host.open(args.modules.load(), progress)?;
    let project = snapshot.project();
    let embedder = choice.open(progress)?;
    let encoder = Encoder::open(options.encoder.as_deref(), embedder.identity(), args.provider)?;
    let store = &EmbeddingStore::new(&embedder, &project.cache);
    let index = &mut Index::read(project, Kind::Theorems, Docstrings::Shown, progress)?;
    index.embed(store, |_, _| (), progress)?;
    let encoder = encoder.as_ref();
    let ground = Retriever { project, index, store: Some(store), encoder, by_similarity: false };
    let all = pool.measure(&ground, store, client.as_ref(), &options.hits, args.seed, progress)?;
    warnings.extend((all.unanswered > 0).then(|| {
        format!(
            "the language model made no claim for {}, each a miss.",
            counted(all.unanswered, "anchor")
        )
    }));
    warnings
        .extend(project.current_warnings().into_iter().chain(embedder.warnings.iter().cloned()));
    progress.end(&Vec::from_iter(warnings.iter().cloned().map(table::printable)));
    client.iter().for_each(|client| output::tell(&format!("asked {client}")));
    if args.format == Format::Json {
        return json(out, &all, embedder.identity(), &warnings);
    }
    writeln!(
        out,
        "{} up to {cutoff}, and {}",
        counted(all.anchors, "anchor"),
        counted(all.pool, "later paper")
    )?;
    let headings = Vec::from_iter(options.hits.iter().map(|k| format!("{:>6}", format!("H@{k}"))));
    let rows = all.queries.iter().map(|query| {
        let cells = query.hits.iter().zip(&headings);
        let hits = cells.map(|(hits, heading)| format!("{:1$.3}", hits.share, heading.len()));
        [Vec::from_iter(hits).join(" "), format!("{:.3}", query.gap), query.name.into()]
    });
    Ok(table::print(out, [&headings.join(" "), "Gap", "query"], 2, rows)?)
}

fn hidden_docstrings(
    options: &Retrieval,
    args: Shared,
    choice: &EmbedderOptions,
    out: &mut impl Write,
) -> Result<()> {
    let progress = &ProgressBar::new();
    let snapshot = args.host.open(args.modules.load(), progress)?;
    let project = snapshot.project();
    let embedder = choice.open(progress)?;
    let encoder = Encoder::open(options.encoder.as_deref(), embedder.identity(), args.provider)?;
    let all = docstrings::measure(project, &embedder, encoder.as_ref(), progress)?;
    let warnings = [project.current_warnings(), embedder.warnings.clone()].concat();
    progress.end(&warnings);
    if args.format == Format::Json {
        return json(out, &all, embedder.identity(), &warnings);
    }
    writeln!(
        out,
        "{} among {}, with weights chosen on {} others",
        counted(all.queries, "docstring"),
        counted(all.theorems, "theorem"),
        text::count(all.tuning_queries as u64)
    )?;
    let rows = all.methods.iter().map(|method| {
        let [h1, h10, h100] = [method.h1, method.h10, method.h100].map(|h| format!("{h:.3}"));
        let Weights { keywords, names, formulas, prior, graph } = method.weights;
        let [keywords, names, formulas, prior, graph] =
            [keywords, names, formulas, prior, graph].map(|w| format!("{w:.2}"));
        [h1, h10, h100, keywords, names, formulas, prior, graph, method.name.into()]
    });
    Ok(table::print(
        out,
        ["H@1", "H@10", "H@100", "keywords", "names", "formulas", "prior", "graph", "method"],
        8,
        rows,
    )?)
}
