//! Credentials go to the endpoint, and nowhere else.

use interesting_base::progress::NoProgress;

use super::server::{Server, http, refused, said};
use super::{KEY, assert_fails, client_at, failure, prove, settings};

#[test]
fn an_echoed_key_is_hidden() {
    let mut echoes =
        [200, 400, 401, 403, 404, 429, 500].map(|status| refused(status, KEY)).to_vec();
    echoes.extend([
        http(400, &[], &format!("{}{KEY}", "x".repeat(280))),
        http(400, &[], &format!(r#"{{"echo": "{}"}}"#, KEY.replace('s', r"\u0073"))),
        http(400, &[], &KEY.replace('/', r"\/")),
        http(400, &[], &KEY.replace('/', "%2F")),
        http(302, &[&format!("Location: /{KEY}")], KEY),
        format!("{KEY}\r\n\r\n"),
        said(&format!("by exact {KEY}")),
    ]);
    for echo in echoes {
        let client = Server::giving(&[&echo]).client();
        let shown = format!("{:?} {client:?}", prove(&client));
        assert!(!shown.contains("0123456789"), "{shown}");
    }
    let escaped = format!(r#"{{"score": 5, "declaration": "{}"}}"#, KEY.replace('s', r"\u0073"));
    let verdict = Server::saying(&escaped).client().containment("P", "", &[], &NoProgress);
    assert_eq!(verdict.unwrap().declaration.unwrap(), "[hidden]");
}

#[test]
fn credentials_in_the_url_are_sent_and_hidden() {
    let server = Server::new(|_, request| refused(400, &format!("{} alice p@ss", request.head)));
    let url = format!("{}?key=t0ken", server.url.replace("//", "//alice:p%40ss@"));
    let client = client_at(&url, &[("KEY", "")]);
    let shown = format!("{} {client:?}", failure(prove(&client)));
    assert!(server.requests()[0].head.contains("authorization: Basic YWxpY2U6cEBzcw==\r\n"));
    for secret in ["alice", "p@ss", "p%40ss", "YWxpY2U6", "t0ken"] {
        assert!(!shown.contains(secret), "{shown}");
    }
}

#[test]
fn a_placeholder_key_leaves_proofs_alone() {
    let client = Server::saying("by exact none").client_with(&[("KEY", "none")]);
    assert_eq!(prove(&client).unwrap(), "by exact none");
}

#[test]
fn no_redirect_is_followed() {
    let other = Server::saying("by simp");
    let location = format!("Location: {}/chat/completions", other.url);
    for status in [301, 302, 303, 307, 308] {
        let client = Server::giving(&[&http(status, &[&location], "")]).client();
        assert_fails(prove(&client), "unreachable", "none is followed");
    }
    assert!(other.requests().is_empty());
}

/// Reading settings opens no connection.
#[test]
fn credentials_leave_this_machine_only_encrypted() {
    let read = |url, key| settings(&[("URL", url), ("MODEL", "tiny"), ("KEY", key)]);
    for url in ["https://llm.invalid", "http://localhost:1", "http://127.0.0.2", "http://[::1]:1"] {
        read(url, KEY).unwrap();
    }
    read("http://llm.invalid", "").unwrap();
    for (url, key) in [("http://localhost.invalid", KEY), ("http://localhost:1@llm.invalid", "")] {
        assert!(read(url, key).unwrap_err().to_string().contains("plain http"));
    }
}
