//! `interesting explain`: the terms that add up to one theorem's V and L.

use std::io::{self, Write};

use console::style;
use serde::Serialize;

use super::args::{Explain, Format};
use super::output::{self, count, counted, marked};
use super::scoring::{self, Setting};
use super::table;
use crate::error::Result;
use crate::record::{Marks, Record, Term, terms};
use crate::scores;
use crate::watch::Unwatched;

#[derive(Serialize)]
struct Explanation<'a> {
    #[serde(flatten)]
    setting: &'a Setting<'a>,
    name: &'a str,
    /// A definition has no score, and no expansion.
    theorem: Option<Record<'a>>,
    expansion: Vec<Term<'a>>,
    description_length: u32,
    vocabulary: Vec<Term<'a>>,
}

pub fn run(args: &Explain, out: &mut impl Write) -> Result<()> {
    scoring::with(&args.scoring, |scored| {
        let (library, given) = (scored.loaded.library, &scored.given);
        let node = scored.loaded.scope().subject(&args.name)?;
        let theorem = Vec::from_iter(library.declaration(node).role.is_scored().then_some(node));
        let score = scores::score(library, &scored.loaded.all, given, &theorem, &Unwatched)?;
        let expansion: Vec<_> =
            theorem.iter().flat_map(|&node| scores::expansion(library, given, node)).collect();
        let vocabulary = terms(library, &scores::vocabulary(library, given, node));
        let explanation = Explanation {
            setting: &scored.setting,
            name: library.name(node),
            theorem: score.first().map(|score| scored.record(score)),
            expansion: terms(library, &expansion),
            description_length: total(&vocabulary),
            vocabulary,
        };
        if args.format == Format::Json {
            return output::json(out, explanation);
        }
        let title = marked(library.name(node), Marks::of(library, node));
        let (module, line) =
            (scored.loaded.place(library.module_of(node)).0, library.declaration(node).line);
        let line = if line > 0 { format!(", line {line}") } else { String::new() };
        writeln!(out, "{} in {module}{line}", style(table::printable(title)).bold())?;
        Ok(print(out, &explanation, args.top.unwrap_or(usize::MAX))?)
    })
}

fn total(terms: &[Term]) -> u32 {
    terms.last().map_or(0, |term| term.total)
}

fn print(out: &mut impl Write, explanation: &Explanation, top: usize) -> io::Result<()> {
    let Explanation { setting, theorem, expansion, vocabulary, .. } = explanation;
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
            output::interestingness(theorem.interestingness),
            output::percentile(theorem.percentile),
            setting.describe()
        )?;
        writeln!(
            out,
            "{}, utility {}",
            counted(theorem.users as usize, "user"),
            count(theorem.utility)
        )?;
        writeln!(out, "\nV = {v}: the own lines of each theorem that the proof reaches, once")?;
        print_terms(out, ["step", "own", "V so far", "theorem", "cited by"], expansion, top)?;
    }
    let l = count(explanation.description_length);
    writeln!(out, "\nL = {l}: its own length, and that of each definition that it rests on, once")?;
    print_terms(out, ["step", "S", "L so far", "declaration", "mentioned by"], vocabulary, top)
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
