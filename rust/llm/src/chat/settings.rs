//! The endpoint's settings. Only the environment gives them, so no project can redirect a key.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use super::service::{CHAT, Service};
use crate::error::{Error, Result};
use crate::http::{Endpoint, Header, KeyVariables};

pub const REPLY_TOKENS_VARIABLE: &str = "INTERESTING_LLM_REPLY_TOKENS";

/// The largest cap on requests or tokens that can be set. It keeps their sums from overflowing.
const MAX_CAP: u64 = 1_000_000_000_000;

/// The default and the largest allowed value of a numeric setting.
struct Bounds {
    default: u64,
    max: u64,
}

const REPLY_TOKENS: Bounds = Bounds { default: 0, max: 1_000_000 };
const PARALLEL_REQUESTS: Bounds = Bounds { default: 4, max: 256 };
const TIMEOUT_SECONDS: Bounds = Bounds { default: 300, max: 86_400 };

const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// Where to send requests, and within which limits. Printing the settings shows no credential.
pub struct Settings {
    pub(super) service: &'static Service,
    pub(super) endpoint: Endpoint,
    pub(super) authorization: Option<Header>,
    pub(super) model: String,
    pub(super) max_requests: u64,
    pub(super) max_tokens: u64,
    /// Without this, the limit depends on the kind of request.
    pub(super) max_reply_tokens: Option<u64>,
    pub(super) max_parallel: usize,
    /// How long one request may take.
    pub timeout: Duration,
    /// The pause before the first retry. Each further one is twice as long.
    pub backoff: Duration,
}

impl Settings {
    /// The chat settings in this process's environment, or `None` if it has no URL.
    pub fn from_environment() -> Result<Option<Self>> {
        Self::from_lookup(|variable| std::env::var_os(variable))
    }

    /// The chat settings, with each variable's value from `lookup`, or `None` if there is no URL.
    pub fn from_lookup(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Option<Self>> {
        Self::for_service(&CHAT, lookup)
    }

    /// The settings of `service`, with each variable's value from `lookup`, or `None` if there is
    /// no URL.
    pub fn for_service(
        service: &'static Service,
        lookup: impl Fn(&str) -> Option<OsString>,
    ) -> Result<Option<Self>> {
        let text = |variable| -> Result<Option<String>> {
            let value = lookup(variable).unwrap_or_default();
            let value =
                value.to_str().ok_or_else(|| Error::setting(variable, "is not UTF-8"))?.trim();
            Ok((!value.is_empty()).then(|| value.to_owned()))
        };
        // A value is never quoted: it may be a key in the wrong variable.
        let number = |variable, Bounds { default, max }| -> Result<u64> {
            let value = text(variable)?.map_or(Some(default), |text| text.parse().ok());
            value.filter(|value| (1..=max).contains(value)).ok_or_else(|| {
                Error::setting(variable, format!("must be a whole number from 1 to {max}"))
            })
        };
        let variables = &service.variables;
        let Some(url) = text(variables.url)? else { return Ok(None) };
        let mut endpoint = Endpoint::parse(&url, service.route).ok_or_else(|| {
            Error::setting(variables.url, "is not a URL such as http://localhost:8080/v1")
        })?;
        let model = text(variables.model)?.ok_or_else(|| {
            let problem = "is not set. Set it to the name of a model at the endpoint";
            Error::setting(variables.model, problem)
        })?;
        let key = text(variables.key)?;
        endpoint.register_key(
            key.as_deref(),
            KeyVariables { url: variables.url, key: variables.key },
        )?;
        let authorization = key.map(|key| format!("Bearer {key}")).or(endpoint.login.clone());
        let cap = |variable, default| number(variable, Bounds { default, max: MAX_CAP });
        Ok(Some(Self {
            service,
            endpoint,
            authorization: authorization.map(|value| Header { name: "Authorization", value }),
            model,
            max_requests: cap(variables.requests, service.default_max_requests)?,
            max_tokens: cap(variables.tokens, service.default_max_tokens)?,
            max_reply_tokens: (text(REPLY_TOKENS_VARIABLE)?
                .map(|_| number(REPLY_TOKENS_VARIABLE, REPLY_TOKENS)))
            .transpose()?,
            max_parallel: number(variables.parallel, PARALLEL_REQUESTS)? as usize,
            timeout: Duration::from_secs(number(variables.timeout, TIMEOUT_SECONDS)?),
            backoff: FIRST_PAUSE,
        }))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { model, endpoint: Endpoint { origin, .. }, .. } = self;
        let with = if self.authorization.is_some() { "with" } else { "without" };
        write!(f, "`{model}` at {origin}, {with} a key")
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
