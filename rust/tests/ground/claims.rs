//! Parsing a language model's claims, and dropping the sources that it invented.

use interesting_base::progress::NoProgress;
use interesting_llm::chat::{Claim, ClaimContext, Source};
use interesting_search::language_model::{ModelError, ModelResult};
use serde_json::json;

use crate::chat::server::Server;

fn suggest_claims(reply: &str) -> ModelResult<Vec<Claim>> {
    let source = |name: &str| Source { name: name.into(), text: "…".into(), cites: Vec::new() };
    let [papers, theorems] =
        [["Anchor", "Cited"], ["a", "b"]].map(|names| names.map(source).into());
    Server::saying(reply).client().suggest_claims(
        &ClaimContext { papers, theorems },
        5,
        &NoProgress,
    )
}

#[test]
fn only_sources_that_were_shown_count() {
    let first = json!({ "claim": "It\nholds.", "theorems": ["T2", "b", 1, "T0", "P1", {}],
        "papers": "p1", "lean": "theorem t (n : Nat) : n = n := rfl" });
    let others =
        json!([first, first, 7, { "claim": "Adrift.", "papers": [2] }, { "theorems": [1] }]);
    let (text, statement) = ("It holds.".into(), Some("theorem t (n : Nat) : n = n := rfl".into()));
    assert_eq!(
        suggest_claims(&format!("Here:\n```json\n{}\n```", json!({ "claims": others }))).unwrap(),
        [Claim { text, statement, theorems: vec![1, 0], papers: vec![1], invented: 3 }]
    );
    for reply in ["No.", r#"{"claims": [{"claim": "Adrift."}]}"#] {
        assert!(matches!(suggest_claims(reply), Err(ModelError::Unusable(_))));
    }
}
