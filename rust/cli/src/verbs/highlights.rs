//! `interesting highlights`: the main results, as a list, JSON or a docstring's section.

use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use console::style;
use interesting_base::text::{self, count, list};
use interesting_engine::highlights::{Highlight, Limit, Missing, missing_main_results};
use interesting_engine::score::Basis;
use interesting_scoring::source::without_implicit_binders;
use serde::Serialize;

use crate::error::Result;
use crate::host::Host;
use crate::options::Scoring;
use crate::output::{self, marked};
use crate::progress::ProgressBar;
use crate::table::printable;

/// How many results are listed by default: of all modules, and in the section of one.
const OVERALL: usize = 20;
const PER_MODULE: usize = 5;

/// How many characters of a statement are shown. JSON has all.
const MAX_STATEMENT: usize = 400;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scoring: Scoring,
    /// List N results; 0 lists all [default: 20, and in Markdown 5 for each module]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: HighlightsFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum HighlightsFormat {
    Table,
    Json,
    /// A draft of the "Main results" section of each module's docstring
    Markdown,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    basis: &'a Basis,
    theorems: Vec<Highlight<'a>>,
    missing: Vec<Missing<'a>>,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.scoring.loading.load(), progress)?;
    let scored = snapshot.score(&args.scoring.request(), progress)?;
    let top = |default| args.top.map_or(default, |top| if top == 0 { usize::MAX } else { top });
    let limit = match args.format {
        HighlightsFormat::Markdown => Limit::PerModule(top(PER_MODULE)),
        _ => Limit::Overall(top(OVERALL)),
    };
    let mut answer = Answer {
        basis: &scored.basis,
        theorems: scored.highlights(limit, progress)?,
        missing: Vec::new(),
    };
    if args.format != HighlightsFormat::Table {
        answer.missing = missing_main_results(snapshot.project())?;
    }
    progress.end(&snapshot.project().warnings);
    match args.format {
        HighlightsFormat::Table => Ok(print_list(out, &answer)?),
        HighlightsFormat::Json => output::json(out, answer),
        HighlightsFormat::Markdown => Ok(print_sections(out, &answer)?),
    }
}

/// `statement` without its implicit binders, and if it is long, with an ellipsis for its middle.
fn brief(statement: &str) -> String {
    let mut characters = Vec::from_iter(without_implicit_binders(statement).chars());
    if let Some(end) =
        characters.len().checked_sub(MAX_STATEMENT / 2).filter(|&end| end > MAX_STATEMENT / 2)
    {
        characters.splice(MAX_STATEMENT / 2..end, " … ".chars());
    }
    printable(String::from_iter(characters))
}

fn print_list(out: &mut impl Write, Answer { basis, theorems, .. }: &Answer) -> io::Result<()> {
    for (Highlight { record, statement, variants }, place) in theorems.iter().zip(1_u32..) {
        let name = style(printable(marked(record.name, record.marks))).bold();
        let (module, significance) =
            (printable(record.module.to_string()), text::interestingness(record.significance));
        writeln!(out, "{place:>2}. {name}  {significance}  {module}:{}", record.line)?;
        writeln!(out, "      {}", brief(statement))?;
        if !variants.is_empty() {
            let names = list(&Vec::from_iter(variants.iter().map(|&name| name.to_owned())));
            writeln!(
                out,
                "      {}",
                style(printable(format!("variants: {}", names.replace('`', "")))).dim()
            )?;
        }
    }
    let gap = if theorems.is_empty() { "" } else { "\n" };
    let (shown, population) = (count(theorems.len() as u64), printable(basis.describe()));
    writeln!(out, "{gap}{shown} main results of the {population}, by significance.")
}

/// `text` as a code span that can stand in a Lean comment, which it neither ends nor nests.
fn code(text: &str) -> String {
    let text = printable(text.into()).replace("-/", "- /").replace("/-", "/ -");
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn print_sections(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let mut modules = BTreeMap::<&str, (Vec<&Highlight>, Vec<&Missing>)>::new();
    answer.theorems.iter().for_each(|t| modules.entry(&t.record.module).or_default().0.push(t));
    answer
        .missing
        .iter()
        .for_each(|missing| modules.entry(missing.module).or_default().1.push(missing));
    let is_alone = modules.len() == 1;
    for (module, (theorems, missing)) in modules {
        if !is_alone {
            writeln!(out, "# {}\n", code(module))?;
        }
        writeln!(out, "## Main results\n")?;
        for Highlight { record, statement, .. } in theorems {
            let statement = brief(statement);
            let caveat = if record.marks.sorry { " (rests on `sorry`)" } else { "" };
            writeln!(
                out,
                "* {}: {}{caveat}",
                code(record.name),
                code(statement.trim_start_matches([':', ' ']))
            )?;
        }
        for Missing { name, file, line, .. } in missing {
            let place = code(&format!("{}:{line}", file.unwrap_or(module)));
            writeln!(
                out,
                "\n> {place}: the existing section names {}, which no loaded module declares.",
                code(name)
            )?;
        }
        if !is_alone {
            writeln!(out)?;
        }
    }
    Ok(())
}
