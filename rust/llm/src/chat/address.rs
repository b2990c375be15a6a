//! Takes the endpoint's URL apart into where to send, what to show, and what to hide.

use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::Uri;

use super::secrets::Secrets;

const MALFORMED: &str = "is not a URL such as http://localhost:8080/v1";

pub struct Address {
    /// Where requests go. Its query may hold a credential.
    pub url: String,
    /// Scheme, host and port: all that a message may show.
    pub origin: String,
    /// The `Authorization` header for the URL's user and password.
    pub login: Option<String>,
    pub loopback: bool,
    pub encrypted: bool,
}

impl Address {
    /// Reads `text`, and adds its credentials to `secrets`. An error never quotes it.
    pub fn parse(text: &str, route: &str, secrets: &mut Secrets) -> Result<Self, &'static str> {
        let uri: Uri = text.parse().map_err(|_| MALFORMED)?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) =
            (uri.scheme_str(), uri.authority())
        else {
            return Err(MALFORMED);
        };
        let (user, place) = authority.as_str().rsplit_once('@').unwrap_or(("", authority.as_str()));
        let host = authority.host();
        // A `/`, `?` or `#` in a password ends the authority early, and a part of it looks like a port.
        if host.is_empty() || text.contains('#') || (place != host && uri.port().is_none()) {
            return Err(MALFORMED);
        }
        let query = uri.query().unwrap_or_default();
        for pair in query.split('&') {
            decoded(pair.split_once('=').map_or(pair, |(_, value)| value), secrets);
        }
        let origin = format!("{scheme}://{place}");
        let base = uri.path().trim_end_matches('/');
        let base = base.strip_suffix(route).unwrap_or(base);
        let mark = if query.is_empty() { "" } else { "?" };
        Ok(Self {
            url: format!("{origin}{base}{route}{mark}{query}"),
            origin,
            login: (!user.is_empty()).then(|| basic(user, secrets)),
            loopback: is_loopback(host),
            encrypted: scheme == "https",
        })
    }
}

fn decoded(secret: &str, secrets: &mut Secrets) -> String {
    let plain = percent_decode_str(secret).decode_utf8_lossy().into_owned();
    secrets.add(secret);
    secrets.add(&plain);
    plain
}

fn basic(user: &str, secrets: &mut Secrets) -> String {
    let (name, password) = user.split_once(':').unwrap_or((user, ""));
    let pair = format!("{}:{}", decoded(name, secrets), decoded(password, secrets));
    let token = BASE64_STANDARD.encode(pair);
    secrets.add(&token);
    format!("Basic {token}")
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| address.to_canonical().is_loopback())
}
