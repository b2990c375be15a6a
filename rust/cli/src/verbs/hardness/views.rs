//! Prints the conjectures' scores as a table or CSV, or the references' if there is no conjecture.

use std::io::{self, Write};

use interesting_base::text::counted;
use interesting_research::hardness::input::Entry;
use interesting_research::hardness::{
    Conjecture, Distribution, Domain, ScoredReference, Scores, Theta,
};

use crate::output::{self, spreadsheet_safe};
use crate::table;

const CAVEAT: &str = "Υ is the share of the references that lie no further from their mean. \
                      It says nothing about truth.";

fn domain(one: &Conjecture) -> String {
    ["in", "doubtful", "out"][one.verdict.domain as usize].into()
}

fn features(theta: &Theta) -> String {
    theta.map(|score| format!("{score:4.1}")).join(" ")
}

pub fn table(out: &mut impl Write, scores: &Scores) -> io::Result<()> {
    if scores.conjectures.is_empty() {
        let mut known = Vec::from_iter(&scores.reference);
        known.sort_by(|a, b| b.hardness.d2.total_cmp(&a.hardness.d2));
        let row = |one: &ScoredReference| {
            let (d2, upsilon) = (one.hardness.d2, one.hardness.upsilon);
            [format!("{upsilon:.4}"), format!("{d2:.4}"), features(&one.theta), one.name.into()]
        };
        table::print(out, ["Υ", "d²", "θ", "reference"], 2, known.into_iter().map(row))?;
        return writeln!(out, "\n{CAVEAT}");
    }
    let row = |one: &Conjecture| {
        // Scores outside the references' field are meaningless, so the table hides them.
        let if_in_domain = |text| if one.in_domain { text } else { "-".into() };
        [
            if_in_domain(format!("{:.2}", one.hardness.upsilon)),
            if_in_domain(format!("{:.2}", one.hardness.d2)),
            one.batch.as_ref().map_or("-".into(), |own| format!("{:.2}", own.hardness.upsilon)),
            format!("{:.2}", one.verdict.similarity),
            domain(one),
            Entry::value_text(&one.source.id),
            if_in_domain(one.closest.into()),
        ]
    };
    let headings = ["Υ", "d²", "batch Υ", "similarity", "domain", "id", "closest"];
    table::print(out, headings, 4, scores.conjectures.iter().map(row))?;
    let tally = |domain| scores.conjectures.iter().filter(|c| c.verdict.domain == domain).count();
    let [inside, doubtful, outside] = [Domain::In, Domain::Doubtful, Domain::Out].map(tally);
    let all = counted(scores.conjectures.len(), "statement");
    writeln!(
        out,
        "\n{all}: {inside} in the references' field, {doubtful} doubtful, {outside} out of it."
    )?;
    if scores.batch_explained.is_none() && scores.conjectures.len() > 1 {
        writeln!(
            out,
            "Batch Υ needs {} in the field with different estimates.",
            Distribution::MIN_MEMBERS
        )?;
    }
    writeln!(out, "{CAVEAT}")
}

pub fn csv(out: &mut impl Write, scores: &Scores) -> io::Result<()> {
    let header = |first: &str, rest: &str| {
        let names = format!("{first} theta1 theta2 theta3 theta4 theta5 theta6 d2 upsilon {rest}");
        Vec::from_iter(names.split(' ').map(String::from))
    };
    let row = |name: &str, theta: Theta, hardness: [f64; 2], rest: &[String]| {
        let numbers = theta.iter().chain(&hardness).map(f64::to_string);
        Vec::from_iter(
            [spreadsheet_safe(name)].into_iter().chain(numbers).chain(rest.iter().cloned()),
        )
    };
    if scores.conjectures.is_empty() {
        let entries = scores.reference.iter().map(|one| {
            let rest = [
                one.d2_left_out.to_string(),
                one.ceiling.to_string(),
                spreadsheet_safe(one.statement),
            ];
            row(one.name, one.theta, [one.hardness.d2, one.hardness.upsilon], &rest)
        });
        return output::csv(
            out,
            [header("name", "d2_left_out ceiling statement")].into_iter().chain(entries),
        );
    }
    let entries = scores.conjectures.iter().map(|one| {
        let batch = one.batch.as_ref().map(|own| [own.hardness.d2, own.hardness.upsilon]);
        let [batch_d2, batch_upsilon] =
            batch.map(|two| two.map(|x| x.to_string())).unwrap_or_default();
        let rest = [
            spreadsheet_safe(one.closest),
            one.in_domain.to_string(),
            domain(one),
            one.verdict.similarity.to_string(),
            batch_d2,
            batch_upsilon,
            spreadsheet_safe(&one.source.statement),
        ];
        row(
            &Entry::value_text(&one.source.id),
            one.theta,
            [one.hardness.d2, one.hardness.upsilon],
            &rest,
        )
    });
    let header =
        header("id", "closest in_domain domain similarity batch_d2 batch_upsilon statement");
    output::csv(out, [header].into_iter().chain(entries))
}
