//! Decides what follows a failed request: another try, skipping the request, or giving up.

use std::time::Duration;

use interesting_search::language_model::ModelError;

use super::service::Variables;
use super::settings::Settings;
use crate::http::{MAX_PAUSE, Response, TransportError};

/// How often a request is tried after server errors and broken connections.
const MAX_TRIES: u32 = 5;

/// How often a request is tried after status 429. The pauses then outlast a limit per minute.
const MAX_TRIES_WHEN_RATE_LIMITED: u32 = 8;

/// After this many timeouts in a row, the server is taken to hang. One may just be a hard prompt.
const MAX_TIMEOUTS: u32 = 3;

/// Whether a failed request is sent again.
pub enum Retry {
    /// After a pause, unless it has had `max_tries`.
    Later { reason: String, max_tries: u32, retry_after: Option<Duration> },
    /// At once, without the parameter that the server has rejected.
    OtherDialect,
    /// Not at all.
    Never(ModelError),
}

impl Retry {
    /// What follows a `response` whose status is not 2xx.
    pub fn after_status(response: &Response, settings: &Settings) -> Self {
        let &Response { status, retry_after, .. } = response;
        let Variables { url, model, key, .. } = settings.service.variables;
        let (origin, advice) = (&settings.endpoint.origin, settings.service.advice_when_too_long);
        let detail = settings.endpoint.secrets.quote(&response.error_message());
        let colon = if detail.is_empty() { "" } else { ": " };
        let reason = format!("{origin} answered {status}{colon}{detail}");
        let body = response.body.to_lowercase();
        let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
        let too_long = mentions(&[
            "context length",
            "context size",
            "context window",
            "too long",
            "too large",
        ]);
        let unknown_model =
            mentions(&["model_not_found", "invalid model", "unknown model", "valid model"]);
        let give_up = |reason| Self::Never(ModelError::Unreachable(reason));
        let skip = |reason| Self::Never(ModelError::Unusable(reason));
        match status {
            300..400 => give_up(format!(
                "{origin} answered with a redirect, and none is followed. Set {url} to the final address."
            )),
            // The body is not shown, because it tends to quote a part of the key.
            401 => give_up(format!("{origin} wants a valid key (401). Check {key}.")),
            400 | 403 if mentions(&["api key", "api_key"]) => {
                give_up(format!("{origin} refused the key ({status}). Check {key}."))
            }
            400 | 422 if unknown_model => give_up(format!("{reason}. Check {model}.")),
            400 | 413 | 422 | 500 if too_long => skip(format!("{reason}. {advice}")),
            400 | 413 | 422 => skip(format!("{reason}.")),
            404 | 405 => give_up(format!("{reason}. Check {model}, and the path in {url}.")),
            429 if mentions(&["insufficient_quota"]) => give_up(format!("{reason}.")),
            408 | 409 | 429 | 500 | 502.. => match retry_after {
                Some(pause) if pause > MAX_PAUSE => give_up(format!(
                    "{reason}. It asks for a pause of {} seconds, and the longest that is waited \
                     out is {}. Try again later.",
                    pause.as_secs(),
                    MAX_PAUSE.as_secs()
                )),
                _ if status == 429 => {
                    Self::Later { reason, max_tries: MAX_TRIES_WHEN_RATE_LIMITED, retry_after }
                }
                _ => Self::Later { reason, max_tries: MAX_TRIES, retry_after },
            },
            _ => give_up(format!("{reason}.")),
        }
    }

    /// What follows a request that got no response. `timeouts` is the number since the last
    /// response.
    pub fn after_transport_error(
        error: &TransportError,
        timeouts: u32,
        settings: &Settings,
    ) -> Self {
        let origin = &settings.endpoint.origin;
        let Variables { url, timeout, .. } = settings.service.variables;
        let failed = |detail| {
            format!(
                "the connection to {origin} failed: {}",
                settings.endpoint.secrets.quote(detail)
            )
        };
        Self::Never(match error {
            TransportError::NotSent(detail) | TransportError::Interrupted(detail) => {
                return Self::Later {
                    reason: failed(detail),
                    max_tries: MAX_TRIES,
                    retry_after: None,
                };
            }
            TransportError::Permanent(detail) => {
                ModelError::Unreachable(format!("{}. Check {url}.", failed(detail)))
            }
            TransportError::TimedOut => {
                let reason = format!("{origin} did not answer within {:?}", settings.timeout);
                if timeouts < MAX_TIMEOUTS {
                    ModelError::Unusable(format!("{reason}. For a slow model, raise {timeout}."))
                } else {
                    ModelError::Unreachable(format!(
                        "{reason}, {timeouts} times in a row. Check the server, or raise {timeout}."
                    ))
                }
            }
            TransportError::TooLarge => {
                ModelError::Unusable("the endpoint's response is too large.".into())
            }
            TransportError::Cancelled => ModelError::Cancelled,
        })
    }
}
