//! The client for Semantic Scholar, against scripted servers on loopback.

use std::time::Duration;

use interesting_base::progress::NoProgress;
use interesting_research::error::Result;
use interesting_research::ground::Sources;
use interesting_research::ground::citations::CitationGraph;
use interesting_research::ground::scholar::Scholar;
use serde_json::{Value, json};

use crate::chat::server::{Server, http};

const KEY: &str = "key-0123456789";

fn scholar(url: &str) -> Result<Scholar> {
    let lookup = |name: &str| Some(if name.ends_with("URL") { url } else { KEY }.into());
    Scholar::from_lookup(lookup).map(|mut scholar| {
        scholar.backoff = Duration::from_millis(1);
        scholar
    })
}

fn gather(url: &str, id: &str) -> (Result<CitationGraph>, Vec<String>) {
    let sources = Sources { paper: Some(id.into()), title: None, summary: None, references: None };
    let mut warnings = Vec::new();
    (sources.gather(|| scholar(url), &mut warnings, &NoProgress), warnings)
}

fn failure(responses: &[&str]) -> (String, usize) {
    let server = Server::giving(responses);
    (gather(&server.url, "2106.15928").0.err().unwrap().to_string(), server.requests().len())
}

fn ok(body: Value) -> String {
    http(200, &[], &body.to_string())
}

fn anchor() -> String {
    ok(json!({ "paperId": "00", "title": "Anchor", "abstract": "Text." }))
}

fn cited(id: impl Into<Value>, title: impl Into<Value>) -> Value {
    json!({ "isInfluential": false, "citedPaper": { "paperId": id.into(), "title": title.into(), "abstract": null } })
}

#[test]
fn pages_are_followed_through_a_rate_limit() {
    let server = Server::giving(&[
        &anchor(),
        &ok(json!({ "offset": 0, "next": 2, "data": [cited("aa", "A"), cited((), "Unresolved")] })),
        &http(429, &["Retry-After: 0"], r#"{"message": "Too Many Requests.", "code": "429"}"#),
        &http(504, &[], ""),
        &ok(json!({ "offset": 2, "data": [cited((), ()), cited("bb", "B"), cited("cc", "C")] })),
        &ok(json!([null, { "paperId": "bb", "title": "B", "abstract": "Late.",
            "references": [{ "paperId": "aa" }, { "paperId": null }] }, null])),
    ]);
    let (graph, warnings) = gather(&server.url, "doi:10.1000/a<b>#1?");
    let graph = graph.unwrap();
    let texts = Vec::from_iter(graph.papers.iter().map(|paper| paper.text()));
    assert_eq!(texts, ["Anchor. Text.", "A", "Unresolved", "B. Late.", "C"]);
    assert_eq!((Vec::from_iter(graph.cited_by(3)), warnings), (vec![1], vec![]));
    let requests = server.requests();
    assert!(
        requests[0].head.starts_with("GET /v1/paper/DOI:10.1000/a%3Cb%3E%231%3F?fields=title,")
    );
    assert!(requests[1].head.contains("/references?") && requests[4].head.contains("&offset=2&"));
    assert!(requests[5].head.starts_with("POST /v1/paper/batch?fields="));
    assert_eq!(requests[5].body, json!({ "ids": ["aa", "bb", "cc"] }));
    assert!(requests.iter().all(|request| request.head.contains(&format!("x-api-key: {KEY}"))));
}

#[test]
fn what_is_withheld_is_a_warning() {
    let bare = ok(json!({ "paperId": "00", "title": "Anchor", "abstract": null }));
    let server = Server::giving(&[&bare, &ok(json!({ "data": null }))]);
    let (graph, warnings) = gather(&server.url, "2106.15928");
    assert_eq!(graph.unwrap().papers.len(), 1);
    assert!(warnings[0].contains("no abstract") && warnings[1].contains("no references"));

    let page = ok(json!({ "data": [cited("aa", "A")] }));
    let server = Server::giving(&[&anchor(), &page, &http(400, &[], r#"{"error": "Too big"}"#)]);
    let (graph, warnings) = gather(&server.url, "2106.15928");
    assert_eq!(graph.unwrap().papers.len(), 2);
    assert!(warnings[0].contains("answered 400: Too big."));
}

#[test]
fn endless_pages_end() {
    let server =
        Server::new(|n, _| if n == 0 { anchor() } else { ok(json!({ "next": n, "data": [] })) });
    assert!(gather(&server.url, "2106.15928").1[0].starts_with("only the first 10 references"));
}

#[test]
fn each_failure_names_its_cause() {
    for (response, words, requests) in [
        (http(404, &[], r#"{"error": "Paper not found"}"#), "knows no paper ARXIV:2106.15928", 1),
        (http(429, &[], ""), "is limiting requests", 7),
        (http(429, &["Retry-After: 3600"], ""), "is limiting requests", 1),
        (http(403, &[], ""), "Check INTERESTING_SCHOLAR_KEY", 1),
        (http(400, &[], &format!(r#"{{"error": "Bad {KEY}"}}"#)), "400: Bad [hidden].", 1),
        (http(200, &[], "<html>"), "sent no JSON", 1),
        (http(200, &[], "{}"), "has no title or abstract", 1),
        (String::new(), "broke off", 7),
    ] {
        let (message, sent) = failure(&[&response]);
        assert!(message.contains(words) && sent == requests, "{sent}: {message}");
    }
    assert!(scholar("scholar").err().unwrap().to_string().contains("is not a URL"));
}

#[test]
fn no_network_says_what_to_do_instead() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let message = gather(&format!("http://{closed}"), "2106.15928").0.err().unwrap().to_string();
    assert!(message.contains("cannot be reached") && message.contains("--references"), "{message}");
}
