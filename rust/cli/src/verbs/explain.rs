//! `interesting explain`: the terms that add up to one theorem's V and L.

use std::io::{self, Write};

use console::style;
use interesting_base::text::{self, count, counted};
use interesting_engine::explain::Explanation;
use interesting_scoring::record::{Marks, Term};
use interesting_scoring::scores::SignificanceParts;

use crate::error::Result;
use crate::host::Host;
use crate::options::{Format, Scoring};
use crate::output::{self, marked};
use crate::progress::ProgressBar;
use crate::table;

#[derive(clap::Args)]
pub struct Args {
    /// A theorem or definition; write MODULE:NAME if several modules declare it
    name: String,
    #[command(flatten)]
    scoring: Scoring,
    /// Show N terms of each sum in the table, and the rest as one
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.scoring.loading.load(), progress)?;
    let scored = snapshot.score(&args.scoring.request(), progress)?;
    progress.end(&snapshot.project().warnings);
    let explanation = scored.explain(&args.name)?;
    if args.format == Format::Json {
        return output::json(out, explanation);
    }
    let Explanation { name, module, line, marks, .. } = explanation;
    let line = if line > 0 { format!(", line {line}") } else { String::new() };
    writeln!(out, "{} in {module}{line}", style(table::printable(marked(name, marks))).bold())?;
    Ok(print(out, &explanation, args.top.unwrap_or(usize::MAX))?)
}

fn total(terms: &[Term]) -> u32 {
    terms.last().map_or(0, |term| term.total)
}

fn print(out: &mut impl Write, explanation: &Explanation, top: usize) -> io::Result<()> {
    let Explanation { basis, theorem, expansion, vocabulary, .. } = explanation;
    if let Some(theorem) = theorem {
        for (relation, other) in [("An alias", theorem.alias_of), ("The twin", theorem.twin_of)] {
            other.map_or(Ok(()), |other| {
                writeln!(out, "{relation} of {}", table::printable(other.into()))
            })?;
        }
        let (v, l) = (count(theorem.proof_lines), count(theorem.description_length));
        writeln!(
            out,
            "I = 100 · {v} / {l} = {}, above {}% of the {}",
            text::interestingness(theorem.interestingness),
            text::percentile(theorem.percentile),
            basis.describe()
        )?;
        writeln!(
            out,
            "{}, utility {}",
            counted(theorem.users as usize, "user"),
            count(theorem.utility)
        )?;
        if let Some(parts) = &explanation.significance {
            print_significance(out, parts)?;
        }
        writeln!(out, "\nV = {v}: the own lines of each theorem that the proof reaches, once")?;
        print_terms(out, ["step", "own", "V so far", "theorem", "cited by"], expansion, top)?;
    }
    let l = count(explanation.description_length);
    writeln!(out, "\nL = {l}: its own length, and that of each definition that it rests on, once")?;
    print_terms(out, ["step", "S", "L so far", "declaration", "mentioned by"], vocabulary, top)
}

fn print_significance(out: &mut impl Write, parts: &SignificanceParts) -> io::Result<()> {
    let SignificanceParts { work, depth, module_theorems, .. } = parts;
    writeln!(
        out,
        "\nSignificance = {}: ∛(work² · depth) / √n, for work {work:.1}, depth {depth:.1} and n = {} in its module",
        text::interestingness(parts.significance()),
        counted(*module_theorems as usize, "theorem")
    )?;
    parts
        .factors()
        .try_for_each(|(factor, reason)| writeln!(out, "  × {factor:.2}, since {reason}"))
}

fn print_terms(
    out: &mut impl Write,
    headings: [&str; 5],
    terms: &[Term],
    top: usize,
) -> io::Result<()> {
    let (shown, rest) = terms.split_at(top.min(terms.len()));
    let row = |term: &Term| {
        let name = marked(term.name, Marks { sorry: term.sorry, ..Marks::default() });
        [
            count(term.depth),
            count(term.cost),
            count(term.total),
            name,
            term.from.unwrap_or_default().into(),
        ]
    };
    let others = (!rest.is_empty()).then(|| {
        let (cost, more) =
            (total(terms) - total(shown), format!("and {} more", count(rest.len() as u64)));
        [String::new(), count(cost), count(total(terms)), more, String::new()]
    });
    table::print(out, headings, 3, shown.iter().map(row).chain(others))
}
