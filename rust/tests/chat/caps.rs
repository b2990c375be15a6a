//! The caps on requests, tokens and parallel requests.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use interesting_llm::chat::Client;
use serde_json::json;

use super::server::{Server, http, refused, said};
use super::{assert_fails, prove};

/// Sends requests from eight threads until each fails with an error that names `cap`.
fn exhaust(client: &Client, cap: &str) {
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let mut answers = std::iter::repeat_with(|| prove(client));
                assert_fails(answers.find(Result::is_err).unwrap(), "spent", cap);
            });
        }
    });
}

#[test]
fn requests_are_capped_in_all_and_at_once() {
    let [now, most] = [0, 0].map(|n| Arc::new(AtomicUsize::new(n)));
    let seen = most.clone();
    let server = Server::new(move |_, _| {
        seen.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        thread::sleep(Duration::from_millis(5));
        now.fetch_sub(1, SeqCst);
        said("by simp")
    });
    exhaust(&server.client_with(&[("REQUESTS", "13"), ("PARALLEL", "3")]), "LLM_REQUESTS");
    assert_eq!(server.requests().len(), 13);
    assert!(most.load(SeqCst) <= 3);
}

#[test]
fn retries_count() {
    let server = Server::giving(&[&refused(503, "loading")]);
    assert_fails(prove(&server.client_with(&[("REQUESTS", "2")])), "spent", "LLM_REQUESTS");
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn tokens_stay_under_the_cap_in_the_worst_case() {
    let server = Server::new(|_, request| {
        let (read, written) = (request.prompt().len(), &request.body["max_tokens"]);
        let usage = json!({ "prompt_tokens": read, "completion_tokens": written });
        let choice = json!({ "message": { "content": "by simp" } });
        http(200, &[], &json!({ "choices": [choice], "usage": usage }).to_string())
    });
    let client = server.client_with(&[("TOKENS", "20000"), ("PARALLEL", "8")]);
    exhaust(&client, "LLM_TOKENS");
    let usage = client.usage();
    assert!(
        (14_000..=20_000).contains(&(usage.prompt_tokens + usage.completion_tokens)),
        "{usage}"
    );
}

#[test]
fn a_reservation_in_the_way_is_waited_for() {
    let client = Server::saying("by simp").client_with(&[("TOKENS", "8000"), ("REQUESTS", "12")]);
    exhaust(&client, "LLM_REQUESTS");
}

#[test]
fn unreported_tokens_are_estimated_and_lost_ones_assumed() {
    let bare = http(200, &[], r#"{"choices": [{"message": {"content": "by simp"}}]}"#);
    let client = Server::giving(&[&bare]).client();
    prove(&client).unwrap();
    assert!(client.usage().prompt_tokens > 100 && client.usage().completion_tokens == 3);

    let client = Server::giving(&[&bare[..bare.len() - 1]]).client_with(&[("TOKENS", "12000")]);
    assert_fails(prove(&client), "spent", "LLM_TOKENS");
    assert_eq!(client.usage().requests, 2);
}
