//! The endpoint's settings. Only the environment gives them, so no project can redirect a key.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use super::address::Address;
use super::secrets::Secrets;
use super::service::{CHAT, Service};
use crate::error::{Error, Result};

pub const REPLY_TOKENS: &str = "INTERESTING_LLM_REPLY_TOKENS";

/// Far above any use, and far below an overflow.
const LARGEST_CAP: u64 = 1_000_000_000_000;

/// Where to send requests, and within which limits. Printing them shows no credential.
pub struct Settings {
    pub(super) service: &'static Service,
    pub(super) address: Address,
    pub(super) authorization: Option<String>,
    pub(super) secrets: Secrets,
    pub(super) model: String,
    pub(super) requests: u64,
    pub(super) tokens: u64,
    pub(super) reply_tokens: u64,
    pub(super) parallel: usize,
    /// How long one request may take.
    pub timeout: Duration,
    /// The pause before the first retry. Each further one is twice as long.
    pub backoff: Duration,
}

impl Settings {
    /// The settings in this process's environment, if it has a URL.
    pub fn from_environment() -> Result<Option<Self>> {
        Self::from_lookup(|variable| std::env::var_os(variable))
    }

    /// The settings that `lookup` gives for the variables' names, if it has a URL.
    pub fn from_lookup(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Option<Self>> {
        Self::of_service(&CHAT, lookup)
    }

    /// The same for any `service`.
    pub fn of_service(
        service: &'static Service,
        lookup: impl Fn(&str) -> Option<OsString>,
    ) -> Result<Option<Self>> {
        let text = |variable| -> Result<Option<String>> {
            let value = lookup(variable).unwrap_or_default();
            let value = value.to_str().ok_or_else(|| wrong(variable, "is not UTF-8"))?.trim();
            Ok((!value.is_empty()).then(|| value.to_owned()))
        };
        // A value is never quoted: it may be a key in the wrong variable.
        let number = |variable, default, most: u64| -> Result<u64> {
            let value = text(variable)?.map_or(Some(default), |text| text.parse().ok());
            value
                .filter(|value| (1..=most).contains(value))
                .ok_or_else(|| wrong(variable, format!("must be a whole number from 1 to {most}")))
        };
        let Some(url) = text(service.url)? else { return Ok(None) };
        let mut secrets = Secrets::default();
        let address = Address::parse(&url, service.route, &mut secrets)
            .map_err(|problem| wrong(service.url, problem))?;
        let unnamed =
            || wrong(service.model, "is not set. Set it to the name of a model at the endpoint");
        Ok(Some(Self {
            model: text(service.model)?.ok_or_else(unnamed)?,
            authorization: authorization(service, &address, text(service.key)?, &mut secrets)?,
            service,
            address,
            secrets,
            requests: number(service.requests, service.usual_requests, LARGEST_CAP)?,
            tokens: number(service.tokens, service.usual_tokens, LARGEST_CAP)?,
            reply_tokens: number(REPLY_TOKENS, 4_096, 1_000_000)?,
            parallel: number(service.parallel, 4, 256)? as usize,
            timeout: Duration::from_secs(number(service.timeout, 300, 86_400)?),
            backoff: Duration::from_millis(500),
        }))
    }
}

fn wrong(variable: &'static str, problem: impl Into<String>) -> Error {
    Error::Setting { variable, problem: problem.into() }
}

fn authorization(
    &Service { url, key: variable, .. }: &Service,
    address: &Address,
    key: Option<String>,
    secrets: &mut Secrets,
) -> Result<Option<String>> {
    let header = match (key, &address.login) {
        (None, None) => return Ok(None),
        (None, Some(login)) => login.clone(),
        (Some(_), Some(_)) => {
            return Err(wrong(
                variable,
                format!("is set, and {url} has a login too. Keep only one"),
            ));
        }
        (Some(key), None) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => {
            return Err(wrong(variable, "has a space, or a character that is not printable ASCII"));
        }
        (Some(key), None) => {
            secrets.add(&key);
            format!("Bearer {key}")
        }
    };
    if address.encrypted || address.loopback {
        return Ok(Some(header));
    }
    let problem = format!(
        "is plain http to another machine, so anyone on the way could read its login or {variable}. \
         Use https, or a tunnel to localhost, or no credentials"
    );
    Err(wrong(url, problem))
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { model, address: Address { origin, .. }, .. } = self;
        let with = if self.authorization.is_some() { "with" } else { "without" };
        write!(f, "`{model}` at {origin}, {with} a key")
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
