//! `suggest_laws`: finds laws about definitions.

use interesting_base::progress::Progress;
use interesting_engine::Snapshot;
use interesting_engine::suggest::{Subjects, SuggestRequest};
use interesting_search::{NearMiss, Report, provisional_order};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::resources::Resources;
use super::tool::{Arguments, rows};
use crate::answer::Answer;
use crate::call::Call;
use crate::error::Result;
use crate::places::{Address, Place};

#[derive(Deserialize, JsonSchema)]
pub struct Suggest {
    /// The definitions to find laws about, or a theorem with `sorry` to find lemmas for. Default:
    /// the last definitions of the module.
    about: Option<Vec<String>>,
    /// How many laws to list. Default: 10.
    top: Option<usize>,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Suggest {
    const NAME: &str = "suggest_laws";
    const DESCRIPTION: &str = "Find the laws that Lean definitions obey, such as round trips, \
        invariants and bounds, test them, and prove what it can. It also shows expected laws that \
        fail on a few inputs, which often point at a bug. Use it to specify code, or to find a \
        missing lemma.";
    const SECONDS: u32 = 45;

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let (top, about) = (rows(self.top)?, self.about.filter(|names| !names.is_empty()));
        resources.places.at(self.address, call, |place| {
            call.stage("Starting Lean", 0);
            place.workers(&call.warm_up(&|| false)).warm_up()?;
            let keep = |report: &Report| {
                let order = provisional_order(&report.findings).into_iter().take(top);
                let findings = order.map(|index| &report.findings[index]);
                let laws =
                    findings.map(|law| law_json(&law.statement, &law.status, &law.declarations));
                call.keep(worded(&report.about, laws.collect(), &report.misses));
            };
            let request = SuggestRequest {
                subjects: about.map_or(Subjects::LastDefinitions, Subjects::Named),
                seconds: call.search_seconds(),
                seed: 0,
                top,
                language_model: None,
                on_report: &keep,
            };
            let model = |snapshot: &Snapshot| resources.model(snapshot.project(), call);
            let found = match place {
                Place::Built(snapshot) => snapshot.suggest(&request, &*model(snapshot)?, call)?,
                Place::File { file, .. } => {
                    file.suggest(&request, &*model(&file.snapshot)?, call)?
                }
            };
            call.warn(found.warnings);
            let laws = found.conjectures.iter();
            let laws = laws.map(|law| law_json(&law.statement, &law.status, &law.declarations));
            Ok(worded(&found.about, laws.collect(), &found.near_misses).partial_if(!found.complete))
        })
    }
}

fn law_json(statement: &str, status: &str, declarations: &[String]) -> Value {
    let lean = (status == "proved").then(|| declarations.join("\n\n"));
    json!({ "statement": statement, "status": status, "lean": lean })
}

fn worded(about: &[String], laws: Vec<Value>, near_misses: &[NearMiss]) -> Answer {
    let mut next = String::from(match laws.is_empty() {
        true => "No new law was found. Name other definitions in `about`, or allow more `seconds`.",
        false => {
            "Paste the `lean` of a proved law after the definitions, without the lemmas that \
            you have pasted already. Any other law is a conjecture: call `prove` on it."
        }
    });
    if !near_misses.is_empty() {
        next += " Check whether each of `near_misses` is a bug in a definition.";
    }
    let misses = near_misses.iter().map(|NearMiss { statement, counterexample, .. }| {
        json!({ "statement": statement, "counterexample": counterexample })
    });
    Answer::new(
        json!({ "about": about, "laws": laws, "near_misses": Vec::from_iter(misses) }),
        next,
    )
}
