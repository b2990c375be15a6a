//! `highlights`: lists the main results.

use interesting_project::MainResult;
use interesting_scoring::library::Library;
use interesting_scoring::module_name::display;
use interesting_scoring::record::Marks;
use interesting_scoring::source::outline;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::resources::Resources;
use super::tool::{Arguments, rows};
use crate::answer::{Answer, rounded, shortened};
use crate::call::Call;
use crate::error::Result;
use crate::places::{Address, Place};

#[derive(Deserialize, JsonSchema)]
pub struct Highlights {
    /// How many results to list. Default: 10.
    top: Option<usize>,
    #[serde(flatten)]
    address: Address,
}

impl Arguments for Highlights {
    const NAME: &str = "highlights";
    const DESCRIPTION: &str = "List the main theorems of a Lean project, folder or module, with \
        their statements: those that the most work was done for. Use it to learn what unfamiliar \
        code proves, before you read its files.";

    fn run(self, resources: &Resources, call: &Call) -> Result<Answer> {
        let top = rows(self.top)?;
        let theorems: Vec<_> = resources.places.at(self.address, call, |place| {
            place.with_view(call, |view| {
                let (library, mut results) = (view.scope.library, view.main_results(call)?);
                results.truncate(top);
                let statements = match place {
                    Place::Built(snapshot) => snapshot.project().statements_of(&results, call)?,
                    Place::File { file, .. } => statements_in(file.text(), library, &results),
                };
                let rows = results.iter().zip(statements);
                Ok(rows.map(|(result, statement)| row(library, result, &statement)).collect())
            })
        })?;
        let next = match theorems.is_empty() {
            true => "No theorem is proved here. Call `suggest_laws` for some.",
            false => "Read these first. `explain_score` shows the lemmas that one rests on.",
        };
        Ok(Answer::new(json!({ "theorems": theorems }), next))
    }
}

/// The statement of each of `results` in the file `text`.
fn statements_in(text: &str, library: &Library, results: &[MainResult]) -> Vec<String> {
    let items = outline(text);
    let statement = |result: &MainResult| {
        let line = library.declaration(result.score.node).line;
        let item = items.iter().rfind(|item| item.lines.start <= line);
        item.map(|item| item.written.clone()).unwrap_or_default()
    };
    results.iter().map(statement).collect()
}

fn row(library: &Library, MainResult { score, variants }: &MainResult, statement: &str) -> Value {
    json!({
        "name": library.name(score.node),
        "statement": shortened(statement),
        "module": display(library.path(library.module_of(score.node))),
        "line": library.declaration(score.node).line,
        "significance": rounded(score.significance),
        "variants": Vec::from_iter(variants.iter().map(|variant| library.name(variant.node))),
        "rests_on_sorry": Marks::of(library, score.node).sorry.then_some(true),
    })
}
