//! The client for language models, against scripted servers on loopback.

mod answers;
mod caps;
mod failures;
mod secrets;
pub mod server;

use std::time::Duration;

use interesting_base::progress::NoProgress;
use interesting_llm::chat::{Client, Settings};
use interesting_llm::error::Result;
use interesting_search::language_model::{Excerpt, ModelError, ModelResult, Task};

const KEY: &str = "sk-test/0123456789abcdef";
const TASK: Task = Task {
    library: Excerpt { definitions: &[], premises: &[] },
    statement: "∀ (n : Nat), n + 0 = n",
    file: "theorem t (n : Nat) :\n    n + 0 = n := by\n  sorry",
};

/// The settings read from `variables`, which are named without `INTERESTING_LLM_`. If a name is
/// repeated, its last value is used.
fn settings(variables: &[(&str, &str)]) -> Result<Option<Settings>> {
    Settings::from_lookup(|name| {
        let name = name.strip_prefix("INTERESTING_LLM_").unwrap();
        variables.iter().rfind(|variable| variable.0 == name).map(|variable| variable.1.into())
    })
}

fn fast_retry_settings(url: &str, variables: &[(&str, &str)]) -> Settings {
    let all = [&[("URL", url), ("MODEL", "tiny"), ("KEY", KEY)], variables].concat();
    let mut settings = settings(&all).unwrap().unwrap();
    settings.backoff = Duration::from_millis(1);
    settings
}

fn client_at(url: &str, variables: &[(&str, &str)]) -> Client {
    Client::new(fast_retry_settings(url, variables)).unwrap()
}

fn prove(client: &Client) -> ModelResult<String> {
    client.prove(&TASK, &[], &NoProgress)
}

/// The failure's kind and reason.
fn failure<T: std::fmt::Debug>(answer: ModelResult<T>) -> String {
    match answer.unwrap_err() {
        ModelError::CapReached(reason) => format!("spent: {reason}"),
        ModelError::Unusable(reason) => format!("unusable: {reason}"),
        ModelError::Unreachable(reason) => format!("unreachable: {reason}"),
        ModelError::Cancelled => "cancelled".into(),
    }
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(answer: ModelResult<T>, kind: &str, words: &str) {
    let failure = failure(answer);
    assert!(failure.starts_with(kind) && failure.contains(words), "{failure}");
}

#[test]
fn without_a_url_there_is_no_client() {
    assert!(settings(&[("KEY", KEY), ("TOKENS", "many")]).unwrap().is_none());
    assert!(settings(&[("URL", " ")]).unwrap().is_none());
}

#[test]
fn a_bad_value_is_named_and_never_quoted() {
    let bad = [
        ("URL", "localhost:8080/v1"),
        ("URL", "ftp://localhost/v1"),
        ("URL", "http://localhost:99999/v1"),
        ("URL", "http://me:pass/word@localhost/v1"),
        ("URL", KEY),
        ("MODEL", " \n"),
        ("KEY", "two\nlines"),
        ("REQUESTS", "-5"),
        ("TOKENS", KEY),
        ("REPLY_TOKENS", "2.5"),
        ("TIMEOUT", "99999999999999"),
        ("PARALLEL", "0"),
    ];
    for (name, value) in bad {
        let variables = [("URL", "http://localhost/v1"), ("MODEL", "tiny"), (name, value)];
        let error = settings(&variables).unwrap_err().to_string();
        assert!(error.starts_with(&format!("INTERESTING_LLM_{name} ")), "{error}");
        assert!(!error.contains(KEY) && !error.contains("pass"), "{error}");
    }
}

#[test]
fn each_form_of_the_url_reaches_the_same_route() {
    let server = server::Server::saying("by simp");
    for tail in ["", "/", "/chat/completions", "/chat/completions/", "?api-version=2"] {
        prove(&client_at(&format!("{}{tail}", server.url), &[])).unwrap();
        let query = if tail.starts_with('?') { tail } else { "" };
        let head = server.requests().pop().unwrap().head;
        assert!(head.starts_with(&format!("POST /v1/chat/completions{query} ")), "{head}");
    }
}

/// The identity must be stable, since cached embeddings are keyed by it. Creating a client opens no
/// connection.
#[test]
fn the_identity_spells_the_origin_as_the_url_does() {
    for origin in ["http://localhost:80", "http://LocalHost:8080", "http://[0:0:0:0:0:0:0:1]"] {
        let client = client_at(&format!("{origin}/v1?key=secret"), &[]);
        assert_eq!(client.identity(), format!("tiny at {origin}"));
    }
}
