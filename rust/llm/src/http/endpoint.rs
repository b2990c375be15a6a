//! A server's URL, split into where requests go, what messages may show, and the credentials.

use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::http::Uri;

use super::secrets::Secrets;
use crate::error::{Error, Result};

/// A server that the user has configured.
pub struct Endpoint {
    /// Where requests go. The query may hold a credential.
    pub url: String,
    /// The scheme, host and port, which are all that a message may show. They are spelled as the
    /// user spelled them, because the keys of stored embeddings include them.
    pub origin: String,
    /// The value of the `Authorization` header for the user and password in the URL.
    pub login: Option<String>,
    /// The credentials in the URL, and the key once [`Self::register_key`] has accepted it.
    pub secrets: Secrets,
    pub(super) is_loopback: bool,
    pub(super) is_https: bool,
}

/// The names of the environment variables that hold an endpoint's URL and key, for error messages.
#[derive(Clone, Copy)]
pub struct KeyVariables {
    /// The variable that holds the URL.
    pub url: &'static str,
    /// The variable that holds the key.
    pub key: &'static str,
}

impl Endpoint {
    /// Parses an http or https URL, and appends `route` to its path unless it already ends so.
    pub fn parse(text: &str, route: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        let (authority, host) = (uri.authority()?.as_str(), uri.host()?);
        let (user_info, host_and_port) = authority.rsplit_once('@').unwrap_or(("", authority));
        // A `/`, `?` or `#` in a password ends the authority early, so that a part of the password
        // looks like a port.
        if host.is_empty() || text.contains('#') || (host_and_port != host && uri.port().is_none())
        {
            return None;
        }
        let (query, mut secrets) = (uri.query().unwrap_or_default(), Secrets::default());
        for pair in query.split('&') {
            decode_secret(pair.split_once('=').map_or(pair, |(_, value)| value), &mut secrets);
        }
        let origin = format!("{scheme}://{host_and_port}");
        let base = uri.path().trim_end_matches('/');
        let base = base.strip_suffix(route).unwrap_or(base);
        let separator = if query.is_empty() { "" } else { "?" };
        Some(Self {
            url: format!("{origin}{base}{route}{separator}{query}"),
            origin,
            login: (!user_info.is_empty()).then(|| basic_authorization(user_info, &mut secrets)),
            secrets,
            is_loopback: is_loopback(host),
            is_https: scheme == "https",
        })
    }

    /// Whether credentials may be sent: the connection is encrypted, or stays on this machine.
    pub fn is_secure(&self) -> bool {
        self.is_https || self.is_loopback
    }

    /// Checks that `key`, or else the URL's login, can be sent safely, and adds `key` to the secrets.
    pub fn register_key(&mut self, key: Option<&str>, variables: KeyVariables) -> Result<()> {
        let KeyVariables { url: url_variable, key: key_variable } = variables;
        if let Some(key) = key {
            if self.login.is_some() {
                let problem = format!("is set, and {url_variable} has a login too. Keep only one");
                return Err(Error::setting(key_variable, problem));
            }
            if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                let problem = "has a space, or a character that is not printable ASCII";
                return Err(Error::setting(key_variable, problem));
            }
            self.secrets.add(key);
        }
        if (key.is_some() || self.login.is_some()) && !self.is_secure() {
            let problem = format!(
                "is plain http to another machine, so anyone on the way could read its login or \
                 {key_variable}. Use https, or a tunnel to localhost, or no credentials"
            );
            return Err(Error::setting(url_variable, problem));
        }
        Ok(())
    }
}

/// Percent-decodes `secret`, and adds both spellings to `secrets`.
fn decode_secret(secret: &str, secrets: &mut Secrets) -> String {
    let decoded = percent_decode_str(secret).decode_utf8_lossy().into_owned();
    secrets.add(secret);
    secrets.add(&decoded);
    decoded
}

/// The value of the `Authorization` header for `user:password`.
fn basic_authorization(user_info: &str, secrets: &mut Secrets) -> String {
    let (user, password) = user_info.split_once(':').unwrap_or((user_info, ""));
    let pair = format!("{}:{}", decode_secret(user, secrets), decode_secret(password, secrets));
    let token = BASE64_STANDARD.encode(pair);
    secrets.add(&token);
    format!("Basic {token}")
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|address| address.to_canonical().is_loopback())
}
