//! A survey as a table or as CSV: of its conjectures, or with none, of its reference set.

use std::io::{self, Write};

use interesting_base::text::counted;
use interesting_research::hardness::input::Row;
use interesting_research::hardness::{Cloud, Conjecture, Domain, Landmark, Survey, Theta};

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

pub fn table(out: &mut impl Write, survey: &Survey) -> io::Result<()> {
    if survey.conjectures.is_empty() {
        let mut known = Vec::from_iter(&survey.reference);
        known.sort_by(|a, b| b.standing.d2.total_cmp(&a.standing.d2));
        let row = |one: &Landmark| {
            let (d2, upsilon) = (one.standing.d2, one.standing.upsilon);
            [format!("{upsilon:.4}"), format!("{d2:.4}"), features(&one.theta), one.name.into()]
        };
        table::print(out, ["Υ", "d²", "θ", "reference"], 2, known.into_iter().map(row))?;
        return writeln!(out, "\n{CAVEAT}");
    }
    let row = |one: &Conjecture| {
        // The method gives numbers for any text. They are in the JSON, and mean nothing.
        let meant = |text| if one.in_domain { text } else { "-".into() };
        [
            meant(format!("{:.2}", one.standing.upsilon)),
            meant(format!("{:.2}", one.standing.d2)),
            one.batch.as_ref().map_or("-".into(), |own| format!("{:.2}", own.standing.upsilon)),
            format!("{:.2}", one.verdict.similarity),
            domain(one),
            Row::shown(&one.source.id),
            meant(one.closest.into()),
        ]
    };
    let headings = ["Υ", "d²", "batch Υ", "similarity", "domain", "id", "closest"];
    table::print(out, headings, 4, survey.conjectures.iter().map(row))?;
    let tally = |domain| survey.conjectures.iter().filter(|c| c.verdict.domain == domain).count();
    let [inside, doubtful, outside] = [Domain::In, Domain::Doubtful, Domain::Out].map(tally);
    let all = counted(survey.conjectures.len(), "statement");
    writeln!(
        out,
        "\n{all}: {inside} in the references' field, {doubtful} doubtful, {outside} out of it."
    )?;
    if survey.batch_explained.is_none() && survey.conjectures.len() > 1 {
        writeln!(out, "Batch Υ needs {} in the field with different estimates.", Cloud::FEWEST)?;
    }
    writeln!(out, "{CAVEAT}")
}

pub fn csv(out: &mut impl Write, survey: &Survey) -> io::Result<()> {
    let header = |first: &str, rest: &str| {
        let names = format!("{first} theta1 theta2 theta3 theta4 theta5 theta6 d2 upsilon {rest}");
        Vec::from_iter(names.split(' ').map(String::from))
    };
    let row = |name: &str, theta: Theta, standing: [f64; 2], rest: &[String]| {
        let numbers = theta.iter().chain(&standing).map(f64::to_string);
        Vec::from_iter(
            [spreadsheet_safe(name)].into_iter().chain(numbers).chain(rest.iter().cloned()),
        )
    };
    if survey.conjectures.is_empty() {
        let rows = survey.reference.iter().map(|one| {
            let rest = [
                one.d2_left_out.to_string(),
                one.ceiling.to_string(),
                spreadsheet_safe(one.statement),
            ];
            row(one.name, one.theta, [one.standing.d2, one.standing.upsilon], &rest)
        });
        return output::csv(
            out,
            [header("name", "d2_left_out ceiling statement")].into_iter().chain(rows),
        );
    }
    let rows = survey.conjectures.iter().map(|one| {
        let batch = one.batch.as_ref().map(|own| [own.standing.d2, own.standing.upsilon]);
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
        row(&Row::shown(&one.source.id), one.theta, [one.standing.d2, one.standing.upsilon], &rest)
    });
    let header =
        header("id", "closest in_domain domain similarity batch_d2 batch_upsilon statement");
    output::csv(out, [header].into_iter().chain(rows))
}
