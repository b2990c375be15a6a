//! `interesting ground`: the theorems that a paper stands on, and what might be proved next.

use std::io::{self, Write};

use clap::Args;
use clap::builder::RangedU64ValueParser;
use serde::Serialize;
use serde_json::json;

use super::args::Format;
use super::model_args::{Endpoint, Modules};
use super::table::printable;
use super::{loading, output, table};
use crate::chat::{Claim, Client};
use crate::embed::Choice;
use crate::error::Result;
use crate::ground::citations::Citations;
use crate::ground::scholar::Scholar;
use crate::ground::{self, Grounding, Sources, Verdict, check};
use crate::project::{Limits, Loaded, Source, Workers, Workspace};
use crate::suggest::in_parallel;
use crate::watch::Watch;

#[derive(Args)]
pub struct Ground {
    #[command(flatten)]
    modules: Modules,
    #[command(flatten)]
    sources: Sources,
    /// List N theorems
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    top: usize,
    /// Ask a configured language model for N claims
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = RangedU64ValueParser::<usize>::new().range(1..=30))]
    claims: usize,
    /// Give the built-in prover N seconds for a claim
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    #[command(flatten)]
    endpoint: Endpoint,
    #[command(flatten)]
    embedder: Choice,
    #[command(flatten)]
    limits: Limits,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

/// How many of the papers that link to a theorem the table shows.
const LINKS: usize = 4;

/// The fields of a claim that `docs/ground.md` lists.
#[derive(Serialize)]
struct Row<'a> {
    claim: &'a str,
    theorems: Vec<&'a str>,
    papers: &'a [usize],
    invented: usize,
    statement: Option<&'a str>,
    #[serde(flatten)]
    verdict: Verdict,
}

fn checked<'a>(
    (args, loaded): (&Ground, &Loaded),
    grounding: &'a Grounding,
    claims: &'a [Claim],
    watch: &dyn Watch,
) -> Result<Vec<Row<'a>>> {
    let (bin, source) = (loading::bin()?, Source::importing(&loaded.targets.roots()));
    let workers = Workers::new((&bin, loaded.workspace), source, args.limits, watch);
    watch.stage("Checking the claims", claims.len());
    let verdicts = in_parallel(args.limits.jobs(), claims, |claim| {
        let nodes = Vec::from_iter(claim.theorems.iter().map(|&at| grounding.theorems[at].node));
        let check = |statement| check((loaded, &workers), &nodes, statement, args.seconds);
        claim.statement.as_deref().map_or(Ok(Verdict::informal()), check).inspect(|_| watch.step())
    })?;
    let row = |(claim, verdict): (&'a Claim, _)| Row {
        claim: &claim.text,
        theorems: claim.theorems.iter().map(|&place| grounding.theorems[place].name).collect(),
        papers: &claim.papers,
        invented: claim.invented,
        statement: claim.statement.as_deref(),
        verdict,
    };
    Ok(claims.iter().zip(verdicts).map(row).collect())
}

/// Prints the grounding, and tells whether a language model that was asked has answered.
pub fn run(args: &Ground, out: &mut impl Write) -> Result<bool> {
    let (client, workspace, mut warnings) =
        (args.endpoint.client()?, Workspace::discover()?, Vec::new());
    loading::with(&workspace, &args.modules.loading(), |loaded, progress| {
        let scholar = || Scholar::new(|name| std::env::var_os(name));
        let citations = args.sources.gather(scholar, &mut warnings, progress)?;
        let embedder = args.embedder.open(progress)?;
        let ground = ground::Ground::new(loaded, &embedder, progress)?;
        let grounding = ground.of(&citations, args.top, progress)?;
        let answer = client.as_ref().map_or(Ok(Vec::new()), |client| {
            progress.stage("Asking the language model", 0);
            grounding.claims(&citations, client, args.claims, progress)
        });
        let claims =
            checked((args, loaded), &grounding, answer.as_deref().unwrap_or_default(), progress)?;
        warnings.extend(
            answer.as_ref().err().map(|why| format!("the language model gave no claims: {why}")),
        );
        warnings.extend(loaded.warnings().into_iter().chain(embedder.warnings.iter().cloned()));
        progress.end(&Vec::from_iter(warnings.iter().cloned().map(printable)));

        if args.format == Format::Json {
            let papers = citations.papers.iter().zip(citations.weights()).enumerate();
            let papers = papers.map(|(place, (paper, weight))| {
                let mut row = json!(paper);
                (row["weight"], row["cites"]) =
                    (weight.into(), citations.cited_by(place).collect());
                row
            });
            let body = json!({ "papers": Vec::from_iter(papers), "theorems": grounding.theorems,
                "foundations": grounding.foundations, "claims": claims, "embedder": embedder.identity(),
                "usage": client.as_ref().map(Client::usage), "warnings": warnings });
            output::json(out, body)?;
        } else {
            print(&citations, &grounding, &claims, out)?;
        }
        out.flush()?;
        output::tell(&format!(
            "the graphs hold {} of {}, and {} of {}",
            citations.papers.len() - 1,
            output::counted(citations.candidates, "cited paper"),
            output::count(grounding.size as u64),
            output::counted(ground.index.nodes.len(), "theorem")
        ));
        client.iter().for_each(|client| {
            output::tell(&format!("asked {}: {}", client.model(), client.usage()))
        });
        Ok(answer.is_ok())
    })
}

fn print(
    citations: &Citations,
    grounding: &Grounding,
    claims: &[Row],
    out: &mut impl Write,
) -> io::Result<()> {
    let numbers =
        |places: &mut dyn Iterator<Item = usize>| Vec::from_iter(places.map(|n| format!("[{n}]")));
    writeln!(out, "{}\n", printable(citations.papers[0].label()))?;
    let rows = grounding.theorems.iter().map(|theorem| {
        let links = numbers(&mut theorem.links.iter().take(LINKS).map(|link| link.paper));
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
    for (paper, place) in citations.papers[1..].iter().zip(1..) {
        let year = paper.date.map(|date| format!(" ({})", date.year())).unwrap_or_default();
        writeln!(
            out,
            "{}[{place}] {}{year}",
            if place == 1 { "\n" } else { "" },
            printable(paper.label())
        )?;
    }
    for (row, number) in claims.iter().zip(1..) {
        writeln!(out, "\nClaim {number}: {}", printable(row.claim.into()))?;
        let theorems = row.theorems.iter().map(|&name| name.to_owned());
        let grounds = Vec::from_iter(theorems.chain(numbers(&mut row.papers.iter().copied())));
        let Verdict { detail, proof, .. } = &row.verdict;
        let parts = [
            ("builds on", grounds.join(", ")),
            (
                "in Lean",
                row.verdict.checked.as_deref().or(row.statement).unwrap_or_default().into(),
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
