//! A review's findings in SARIF 2.1.0.

use interesting_base::links;
use interesting_project::review::{Finding, Kind};
use serde_json::{Value, json};

use super::shown::{Level, Shown, in_repository, word};
use crate::choices::Choice;

/// In a message, brackets would make a link, and braces a placeholder.
fn literal(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    format!("'{}'", escaped.replace('{', "{{").replace('}', "}}"))
}

pub fn log(review: &Shown, fails: impl Fn(&Finding) -> bool + Copy) -> Value {
    let rule = |&kind: &Kind| {
        let help = kind.spelling().get_help().map(ToString::to_string);
        json!({ "id": word(kind), "shortDescription": { "text": help } })
    };
    let result = |finding: &Finding| {
        json!({
            "ruleId": word(finding.kind()),
            "level": match Level::of(finding, fails) {
                Level::Error => "error",
                Level::Warning => "warning",
                Level::Note => "note",
            },
            "message": { "text": finding.lines(literal).join("\n") },
            "locations": [{
                "physicalLocation": {
                    "artifactLocation": { "uri": links::encode(&in_repository(review, &finding.file)) },
                    "region": { "startLine": finding.line.max(1) },
                },
                "logicalLocations": [{ "fullyQualifiedName": finding.name }],
            }],
            "partialFingerprints": { "declaration/v1": finding.name },
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "interesting",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(Kind::ALL.iter().map(rule)),
            } },
            "results": Vec::from_iter(review.findings.iter().map(result)),
        }],
    })
}
