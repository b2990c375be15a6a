//! `interesting ground`: the theorems that are most related to a paper, and what might be proved next.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use interesting_base::text;
use interesting_llm::chat::Client;
use interesting_research::ground::citations::CitationGraph;
use interesting_research::ground::{
    CheckedClaim, GroundReport, GroundRequest, Grounding, Ranking, Sources, Verdict, ground_paper,
};
use serde_json::json;

use crate::choices::choice;
use crate::error::Result;
use crate::host::Host;
use crate::options::{Embedding, Endpoint, Format, Limits, Modules};
use crate::output;
use crate::progress::ProgressBar;
use crate::table::{self, printable};

/// How many of the papers that link to a theorem the table shows.
const MAX_LINKS_SHOWN: usize = 4;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("anchor").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    /// An arXiv id or a DOI, or the key of a paper in the file of references
    #[arg(long, value_name = "ID", group = "anchor")]
    paper: Option<String>,
    /// The paper's title
    #[arg(long, value_name = "TEXT", group = "anchor", allow_hyphen_values = true)]
    title: Option<String>,
    /// The paper's abstract
    #[arg(long = "abstract", value_name = "TEXT", group = "anchor", allow_hyphen_values = true)]
    summary: Option<String>,
    /// The work that it cites, in BibTeX or JSON [default: what Semantic Scholar lists for --paper]
    #[arg(long, value_name = "FILE")]
    references: Option<PathBuf>,
    /// List N theorems
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    top: usize,
    /// Ask a configured language model for N claims
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = RangedU64ValueParser::<usize>::new().range(1..=30))]
    claims: usize,
    /// Give the built-in prover N seconds for a claim
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// How to rank the theorems
    #[arg(long, value_parser = choice::<Ranking>(), value_name = "HOW", default_value = "encoder")]
    ranking: Ranking,
    /// A folder that `python -m interesting.compose` wrote [default: the built-in encoder]
    #[arg(long, value_name = "FOLDER", conflicts_with = "ranking")]
    encoder: Option<PathBuf>,
    /// Take the claims from the decoder in this folder, and not from a language model
    #[arg(long, value_name = "FOLDER", conflicts_with = "ranking")]
    decoder: Option<PathBuf>,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    embedding: Embedding,
    #[command(flatten)]
    limits: Limits,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

impl Args {
    fn sources(&self) -> Sources {
        Sources {
            paper: self.paper.clone(),
            title: self.title.clone(),
            summary: self.summary.clone(),
            references: self.references.clone(),
        }
    }
}

/// Prints the related theorems and the claims. Returns false if the language model gave no claims.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let (client, progress) = (args.endpoint.client()?, &ProgressBar::new());
    let snapshot = host.open(args.limits.apply(args.modules.load()), progress)?;
    let meanwhile = &|found: &Grounding| {
        let names =
            found.theorems.iter().map(|theorem| format!("\n  {}", printable(theorem.name.into())));
        let names = String::from_iter(names);
        progress.say(&format!("the library is being embedded. Meanwhile, by keywords:{names}"));
    };
    let request = GroundRequest {
        ranking: args.ranking,
        encoder: args.encoder.clone(),
        decoder: args.decoder.clone(),
        meanwhile,
        sources: args.sources(),
        embedder: args.embedding.choice(),
        max_theorems: args.top,
        client: client.as_ref(),
        max_claims: args.claims,
        seconds_per_claim: args.seconds,
    };
    let GroundReport {
        citations,
        grounding,
        theorems_searched,
        claims,
        model_failed,
        ranking,
        embedder,
        warnings,
    } = ground_paper(&snapshot, &request, progress)?;
    progress.end(&Vec::from_iter(warnings.iter().cloned().map(printable)));

    if args.format == Format::Json {
        let papers = citations.papers.iter().zip(citations.weights()).enumerate();
        let papers = papers.map(|(index, (paper, weight))| {
            let mut row = json!(paper);
            (row["weight"], row["cites"]) = (weight.into(), citations.cited_by(index).collect());
            row
        });
        let body = json!({ "papers": Vec::from_iter(papers), "theorems": grounding.theorems,
                "foundations": grounding.foundations, "claims": claims, "embedder": embedder,
                "ranking": ranking,
                "usage": client.as_ref().map(Client::usage), "warnings": warnings });
        output::json(out, body)?;
    } else {
        print(&citations, &grounding, &claims, out)?;
    }
    out.flush()?;
    output::tell(&format!(
        "the graphs hold {} of {}, and {} of {}",
        citations.papers.len() - 1,
        text::counted(citations.candidates, "cited paper"),
        text::count(grounding.size as u64),
        text::counted(theorems_searched, "theorem")
    ));
    client.inspect(|client| output::tell(&format!("asked {client}")));
    Ok(!model_failed)
}

fn print(
    citations: &CitationGraph,
    grounding: &Grounding,
    claims: &[CheckedClaim],
    out: &mut impl Write,
) -> io::Result<()> {
    let numbers = |indices: &mut dyn Iterator<Item = usize>| {
        Vec::from_iter(indices.map(|n| format!("[{n}]")))
    };
    writeln!(out, "{}\n", printable(citations.papers[0].label()))?;
    let rows = grounding.theorems.iter().map(|theorem| {
        let links = numbers(&mut theorem.links.iter().take(MAX_LINKS_SHOWN).map(|link| link.paper));
        let name = output::marked(theorem.name, theorem.marks);
        [format!("{:.3}", theorem.score), name, links.join(" "), theorem.module.into()]
    });
    table::print(out, ["score", "theorem", "cited work", "module"], 1, rows)?;
    if !grounding.foundations.is_empty() {
        let all = grounding
            .foundations
            .iter()
            .map(|shared| format!("{} ({})", shared.name, shared.under));
        writeln!(out, "\nSeveral rest on {}", printable(Vec::from_iter(all).join(", ")))?;
    }
    for (paper, index) in citations.papers[1..].iter().zip(1..) {
        let year = paper.date.map(|date| format!(" ({})", date.year())).unwrap_or_default();
        writeln!(
            out,
            "{}[{index}] {}{year}",
            if index == 1 { "\n" } else { "" },
            printable(paper.label())
        )?;
    }
    for (row, number) in claims.iter().zip(1..) {
        writeln!(out, "\nClaim {number}: {}", printable(row.claim.clone()))?;
        let theorems = row.theorems.iter().cloned();
        let sources = Vec::from_iter(theorems.chain(numbers(&mut row.papers.iter().copied())));
        let Verdict { detail, proof, .. } = &row.verdict;
        let parts = [
            ("builds on", sources.join(", ")),
            (
                "in Lean",
                row.verdict
                    .checked
                    .as_deref()
                    .or(row.statement.as_deref())
                    .unwrap_or_default()
                    .into(),
            ),
            ("status", row.verdict.status.clone()),
            ("detail", detail.clone()),
            ("proof", proof.clone().unwrap_or_default()),
        ];
        for (heading, text) in parts {
            for (line, heading) in
                text.lines().zip([heading].into_iter().chain(std::iter::repeat("")))
            {
                writeln!(out, "  {heading:9}  {}", printable(line.into()))?;
            }
        }
    }
    Ok(())
}
