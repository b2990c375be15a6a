//! What an HTTP error or a broken exchange means: try again, skip this request, or stop.

use std::time::Duration;

use interesting_search::language_model::ModelError;

use super::completion::complaint;
use super::service::Service;
use super::settings::Settings;
use super::transport::{Fault, Response};

const TRIES: u32 = 5;

/// Enough for the pauses to outlast a limit per minute.
const TRIES_WHEN_LIMITED: u32 = 8;

const LONGEST_PAUSE: Duration = Duration::from_secs(120);

/// One timeout may be a hard question. So many in a row are a server that hangs.
const TIMEOUTS: u32 = 3;

pub enum Setback {
    /// It may pass. The request is given `tries` in all.
    Passing {
        reason: String,
        tries: u32,
        pause: Option<Duration>,
    },
    /// The request can be sent again at once, in another dialect.
    Misspoken,
    Final(ModelError),
}

impl Setback {
    pub fn of_status(response: &Response, settings: &Settings) -> Self {
        let &Response { status, retry_after: pause, .. } = response;
        let Service { url, model, key, when_too_long, .. } = settings.service;
        let origin = &settings.address.origin;
        let complaint = complaint(&response.body);
        let words = settings.secrets.quote(&complaint);
        let colon = if words.is_empty() { "" } else { ": " };
        let reason = format!("{origin} answered {status}{colon}{words}");
        let body = response.body.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
        let too_long =
            says(&["context length", "context size", "context window", "too long", "too large"]);
        let no_model = says(&["model_not_found", "invalid model", "unknown model", "valid model"]);
        let stop = |reason| Self::Final(ModelError::Unreachable(reason));
        let skip = |reason| Self::Final(ModelError::Unusable(reason));
        match status {
            300..400 => stop(format!(
                "{origin} answered with a redirect, and none is followed. Set {url} to the final address."
            )),
            // Its body tends to quote a part of the key.
            401 => stop(format!("{origin} wants a valid key (401). Check {key}.")),
            400 | 403 if says(&["api key", "api_key"]) => {
                stop(format!("{origin} refused the key ({status}). Check {key}."))
            }
            400 | 422 if no_model => stop(format!("{reason}. Check {model}.")),
            400 | 413 | 422 | 500 if too_long => skip(format!("{reason}. {when_too_long}")),
            400 | 413 | 422 => skip(format!("{reason}.")),
            404 | 405 => stop(format!("{reason}. Check {model}, and the path in {url}.")),
            429 if says(&["insufficient_quota"]) => stop(format!("{reason}.")),
            408 | 409 | 429 | 500 | 502.. => match pause {
                Some(pause) if pause > LONGEST_PAUSE => stop(format!(
                    "{reason}. It asks for a pause of {} seconds, and the longest that is waited \
                     out is {}. Try again later.",
                    pause.as_secs(),
                    LONGEST_PAUSE.as_secs()
                )),
                _ if status == 429 => Self::Passing { reason, tries: TRIES_WHEN_LIMITED, pause },
                _ => Self::Passing { reason, tries: TRIES, pause },
            },
            _ => stop(format!("{reason}.")),
        }
    }

    /// `timeouts` counts those since the last response.
    pub fn of_fault(fault: Fault, timeouts: u32, settings: &Settings) -> Self {
        let origin = &settings.address.origin;
        let Service { url, timeout, .. } = settings.service;
        let failed =
            |words| format!("the connection to {origin} failed: {}", settings.secrets.quote(words));
        Self::Final(match &fault {
            Fault::Unsent(words) | Fault::Broken(words) => {
                return Self::Passing { reason: failed(words), tries: TRIES, pause: None };
            }
            Fault::Hopeless(words) => {
                ModelError::Unreachable(format!("{}. Check {url}.", failed(words)))
            }
            Fault::TimedOut => {
                let reason = format!("{origin} did not answer within {:?}", settings.timeout);
                if timeouts < TIMEOUTS {
                    ModelError::Unusable(format!("{reason}. For a slow model, raise {timeout}."))
                } else {
                    ModelError::Unreachable(format!(
                        "{reason}, {timeouts} times in a row. Check the server, or raise {timeout}."
                    ))
                }
            }
            Fault::TooLarge => ModelError::Unusable("the endpoint's response is too large.".into()),
            Fault::Cancelled => ModelError::Cancelled,
        })
    }
}
