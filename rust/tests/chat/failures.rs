//! The ways in which an endpoint can fail, and which of them are retried.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use interesting_base::progress::{NoProgress, Progress};
use interesting_llm::chat::Client;
use interesting_search::language_model::{ModelError, Task};
use serde_json::{Value, json};

use super::server::{SILENCE, Server, completion, http, refused, said};
use super::{TASK, assert_fails, client_at, fast_retry_settings, prove};

#[test]
fn a_permanent_failure_is_not_tried_again() {
    let cases = [
        (http(200, &[], ""), "unusable", "it is empty"),
        (http(200, &[], "<html>\n\u{1b}Hello"), "unusable", "no chat completion: <html> Hello."),
        (http(200, &[], r#"{"choices": [{"mess"#), "unusable", "no chat completion"),
        (http(200, &[], r#"{"choices": []}"#), "unusable", "no chat completion"),
        (http(200, &[], &"x".repeat(5 << 20)), "unusable", "too large"),
        (http(200, &[], r#"{"error": {"code": 402}}"#), "unreachable", "402"),
        (completion(Value::Null, "stop"), "unusable", "is empty"),
        (said("<think>Hm.</think> "), "unusable", "is empty"),
        (
            refused(400, "the request exceeds the available context size"),
            "unusable",
            "larger context",
        ),
        (refused(400, "max_tokens is too large: 4096"), "unusable", "REPLY_TOKENS"),
        (refused(400, "API key not valid"), "unreachable", "INTERESTING_LLM_KEY"),
        (refused(400, "Invalid model: tiny"), "unreachable", "INTERESTING_LLM_MODEL"),
        (refused(401, "no"), "unreachable", "INTERESTING_LLM_KEY"),
        (refused(402, "no credit"), "unreachable", "402: no credit"),
        (refused(404, "model 'tiny' not found"), "unreachable", "INTERESTING_LLM_MODEL"),
        (refused(429, "insufficient_quota"), "unreachable", "quota"),
        (http(429, &["Retry-After: 3600"], ""), "unreachable", "3600 seconds"),
        (http(503, &["Retry-After: Fri, 01 Jan 2100 00:00:00 GMT"], ""), "unreachable", "pause"),
    ];
    for (response, kind, words) in cases {
        let server = Server::giving(&[&response]);
        let client = client_at(&server.url, &[("REPLY_TOKENS", "4096")]);
        assert_fails(prove(&client), kind, words);
        assert_eq!((client.usage().requests, client.usage().failures), (1, 1), "{words}");
    }
}

#[test]
fn a_transient_failure_is_tried_again_for_a_while() {
    let good = said("by simp");
    let cases = [
        (refused(429, "slow down"), 8),
        (refused(500, "oops"), 5),
        (refused(200, "upstream is down"), 5),
        (http(200, &[], r#"{"choices": [{"error": {"code": 429}, "message": {}}]}"#), 8),
        (http(503, &["Retry-After: soon"], ""), 5),
        (String::new(), 5),
        ("no HTTP\r\n\r\n".into(), 5),
        (good[..good.len() - 9].into(), 5),
    ];
    for (bad, tries) in cases {
        let client = Server::giving(&[&bad, &bad, &good]).client();
        assert_eq!(prove(&client).as_deref(), Ok("by simp"), "{bad}");
        assert_eq!(client.usage().to_string(), "3 requests (2 failed), 100 tokens in and 10 out");
        assert_fails(
            prove(&Server::giving(&[&bad]).client()),
            "unreachable",
            &format!("{tries} tries"),
        );
    }
}

#[test]
fn a_closed_port_is_unreachable() {
    // A connection's local port is reserved for this test, and nothing listens on it.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let url = format!("http://{}", stream.local_addr().unwrap());
    assert_fails(prove(&client_at(&url, &[])), "unreachable", "connection to");
}

#[test]
fn https_needs_tls() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(said("by simp").as_bytes()).unwrap();
        stream.read_to_end(&mut Vec::new())
    });
    assert_fails(prove(&client_at(&url, &[])), "unreachable", "TLS failed");
}

#[test]
fn retry_after_is_waited_out() {
    let date =
        ["Date: Sun, 06 Nov 1994 08:49:37 GMT", "Retry-After: Sun, 06 Nov 1994 08:49:38 GMT"];
    let pauses = [http(429, &["Retry-After: 1"], ""), http(503, &date, "")];
    let client = Server::giving(&[&pauses[0], &pauses[1], &said("by simp")]).client();
    let start = Instant::now();
    prove(&client).unwrap();
    assert!(start.elapsed() >= Duration::from_secs(2));
}

#[test]
fn a_server_that_hangs_is_given_up() {
    let mut settings = fast_retry_settings(&Server::giving(&[SILENCE]).url, &[]);
    settings.timeout = Duration::from_millis(100);
    let client = Client::new(settings).unwrap();
    assert_fails(prove(&client), "unusable", "INTERESTING_LLM_TIMEOUT");
    assert_fails(prove(&client), "unusable", "INTERESTING_LLM_TIMEOUT");
    assert_fails(prove(&client), "unreachable", "3 times in a row");
}

#[test]
fn refused_parameters_are_dropped_for_good() {
    let server = Server::new(|_, request| {
        let has = |name| request.body.get(name).is_some();
        if has("max_tokens") {
            refused(
                400,
                "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            )
        } else if has("temperature") {
            refused(400, "Unsupported value: 'temperature' does not support 0.9 with this model.")
        } else if has("seed") {
            http(422, &[], r#"{"detail": [{"type": "extra_forbidden", "loc": ["body", "seed"]}]}"#)
        } else {
            said("<<<STATEMENT>>> P <<<END>>>")
        }
    });
    let client = server.client();
    for requests in [4, 5] {
        client.propose(TASK.library, 1, u64::MAX, &NoProgress).unwrap();
        assert_eq!(client.usage().requests, requests);
    }
    assert_eq!(server.requests()[4].body["max_completion_tokens"], 4096);
    let stubborn = Server::giving(&[&refused(400, "bad temperature")]).client();
    assert_fails(prove(&stubborn), "unusable", "bad temperature");
}

#[test]
fn a_proof_gets_as_many_tokens_as_the_model_allows() {
    let server = Server::new(|_, request| match request.body["max_tokens"].as_u64().unwrap() {
        ..=10_000 => said("by simp"),
        _ => refused(400, "This model's maximum context length is 12000 tokens."),
    });
    let client = server.client();
    assert!(prove(&client).is_ok() && prove(&client).is_ok());
    prove(&client_at(&server.url, &[("TOKENS", "20000")])).unwrap();
    assert_fails(prove(&client_at(&server.url, &[("REPLY_TOKENS", "16000")])), "unusable", "12000");
    let asked = server.requests().into_iter().map(|request| request.body["max_tokens"].clone());
    assert_eq!(Vec::from_iter(asked), [32_768, 16_384, 8_192, 8_192, 4_096, 16_000]);
}

#[test]
fn a_prompt_that_the_server_has_cut_is_noticed() {
    let file = &"x".repeat(3_900);
    for (tokens, is_cut) in [(1_024, true), (1_026, true), (1_100, false), (2_048, false)] {
        let body = json!({ "choices": [{ "message": { "content": "by simp" } }],
            "usage": { "prompt_tokens": tokens } });
        let client = Server::giving(&[&http(200, &[], &body.to_string())]).client();
        let answer = client.prove(&Task { file, ..TASK }, &[], &NoProgress);
        assert_eq!(answer.is_err_and(|e| e.to_string().contains("OLLAMA_CONTEXT_LENGTH")), is_cut);
    }
}

#[test]
fn identical_failures_stop_the_requests_and_a_success_starts_the_count_again() {
    let client = Server::new(|number, _| match number {
        4 => said("by simp"),
        _ => refused(400, &format!("Your balance is too low (request req_{number}000)")),
    })
    .client();
    for number in 0..10 {
        match number {
            4 => drop(prove(&client).unwrap()),
            _ => assert_fails(prove(&client), "unusable", "too low (request req_0000)"),
        }
    }
    assert_fails(prove(&client), "unreachable", "5 times in a row");
    assert_eq!(client.usage().requests, 10);
}

struct When<F>(F);

impl<F: Fn() -> bool + Sync> Progress for When<F> {
    fn cancelled(&self) -> bool {
        self.0()
    }
}

#[test]
fn each_wait_can_be_cancelled() {
    let server = Server::giving(&[SILENCE]);
    let client = server.client();
    assert_eq!(client.prove(&TASK, &[], &When(|| true)), Err(ModelError::Cancelled));
    assert_eq!(client.usage().requests, 0);
    let sent = When(|| !server.requests().is_empty());
    assert_eq!(client.prove(&TASK, &[], &sent), Err(ModelError::Cancelled));

    let client = Server::giving(&[&http(429, &["Retry-After: 100"], "")]).client();
    let paused = When(|| client.usage().failures > 0);
    assert_eq!(client.prove(&TASK, &[], &paused), Err(ModelError::Cancelled));
    assert_eq!(client.usage().requests, 1);
}
