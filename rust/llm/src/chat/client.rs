//! Sends requests to the endpoint, within the caps and with retries.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use interesting_base::progress::Progress;
use interesting_search::language_model::{ModelError, ModelResult};
use parking_lot::Mutex;
use serde_json::Value;

use super::budget::{Budget, Reservation, Usage};
use super::completion::{Dialect, Reply, Request};
use super::failures::Retry;
use super::settings::Settings;
use super::streak::Streak;
use crate::error::Error;
use crate::http::{self, Failure, Response, Transport, TransportError};

/// A language model behind an endpoint. The caps apply to all threads that use one client together.
pub struct Client {
    pub(super) settings: Settings,
    transport: Transport,
    budget: Budget,
    dialect: Mutex<Dialect>,
    /// The number of timeouts since the last response.
    timeouts: AtomicU32,
    streak: Mutex<Streak>,
}

impl Client {
    /// The client that the environment describes, if it has a URL. This sends nothing.
    pub fn from_environment() -> Result<Option<Self>, Error> {
        Settings::from_environment()?.map(Self::new).transpose()
    }

    /// A client with `settings`. This sends nothing, and fails only on a bad `SSL_CERT_FILE`.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let authorization = settings.authorization.clone();
        Ok(Self {
            transport: Transport::new(&settings.endpoint, authorization, settings.timeout)?,
            settings,
            budget: Budget::default(),
            dialect: Mutex::default(),
            timeouts: AtomicU32::new(0),
            streak: Mutex::default(),
        })
    }

    /// The model's name at the endpoint.
    pub fn model(&self) -> &str {
        &self.settings.model
    }

    /// How many requests may be in flight at once. Further callers wait.
    pub fn parallel(&self) -> usize {
        self.settings.max_parallel
    }

    /// The requests and tokens that this client has used so far.
    pub fn usage(&self) -> Usage {
        self.budget.usage()
    }

    /// `text` from the model, with the endpoint's credentials hidden.
    pub(super) fn hide_secrets(&self, text: &str) -> String {
        self.settings.endpoint.secrets.hide(text)
    }

    /// Sends `request`, and reads the reply with `parse`. An error of `parse` continues the sentence
    /// "the model's reply …".
    pub(super) fn ask<T>(
        &self,
        request: &Request,
        progress: &dyn Progress,
        parse: impl FnOnce(&Reply) -> Result<T, &'static str>,
    ) -> ModelResult<T> {
        self.streak.lock().check()?;
        let max_tokens = request.worst_case_tokens(&self.settings);
        let completed = self.with_retries(max_tokens, progress, |reservation| {
            self.complete(request, reservation, progress)
        });
        let (reply, mut reservation) = completed.map_err(|error| self.streak.lock().add(error))?;
        let answer = parse(&reply).map_err(|problem| {
            reservation.used.failures = 1;
            reply.unusable(problem)
        });
        match answer {
            Err(error) if reply.is_truncated || reply.text.trim().is_empty() => {
                Err(self.streak.lock().add(error))
            }
            // A whole reply that misses the format is a matter of chance, and no fault of the setup.
            answer => {
                self.streak.lock().end();
                answer
            }
        }
    }

    /// Calls `attempt` until it succeeds or another try is of no use. Each try counts against the
    /// caps, and reserves `max_tokens`. Returns the result, and the last try's reservation.
    pub(super) fn with_retries<T>(
        &self,
        max_tokens: u64,
        progress: &dyn Progress,
        attempt: impl Fn(&mut Reservation) -> Result<T, Retry>,
    ) -> ModelResult<(T, Reservation<'_>)> {
        // A failed try stays in flight until the pause has begun, or a waiting request would start.
        let failed_try = Cell::new(None);
        let try_once = |tries| loop {
            let reservation = self.budget.reserve(max_tokens, &self.settings, progress);
            let mut reservation = reservation.map_err(Failure::Permanent)?;
            let retry = match attempt(&mut reservation) {
                Ok(result) => return Ok((result, reservation)),
                Err(retry) => retry,
            };
            let is_cancelled = matches!(retry, Retry::Never(ModelError::Cancelled));
            reservation.used.failures = u64::from(!is_cancelled);
            match retry {
                Retry::OtherDialect => {}
                Retry::Never(error) => return Err(Failure::Permanent(error)),
                Retry::Later { reason, max_tries, retry_after } => {
                    failed_try.set(Some(reservation));
                    let reason = format!("{reason}. That was the last of {tries} tries.");
                    let error = ModelError::Unreachable(reason);
                    return Err(Failure::Transient { error, max_tries, retry_after });
                }
            }
        };
        http::retry(self.settings.backoff, try_once, |pause| {
            self.budget.pause(pause);
            failed_try.set(None);
        })
    }

    /// Posts `body` once. The response may have any status.
    pub(super) fn post(
        &self,
        body: &Value,
        reservation: &mut Reservation,
        progress: &dyn Progress,
    ) -> Result<Response, Retry> {
        use TransportError::{NotSent, Permanent, TimedOut};
        let response = self.transport.post(&self.settings.endpoint.url, body, progress);
        let response = response.map_err(|error| {
            reservation.reply_lost = !matches!(error, NotSent(_) | Permanent(_));
            let added = u32::from(matches!(error, TimedOut));
            let timeouts = self.timeouts.fetch_add(added, Relaxed) + added;
            Retry::after_transport_error(&error, timeouts, &self.settings)
        })?;
        self.timeouts.store(0, Relaxed);
        Ok(response.with_inner_status())
    }

    /// Tries once to get a chat completion.
    fn complete(
        &self,
        request: &Request,
        reservation: &mut Reservation,
        progress: &dyn Progress,
    ) -> Result<Reply, Retry> {
        let (settings, dialect) = (&self.settings, *self.dialect.lock());
        let response = self.post(&request.body(settings, dialect), reservation, progress)?;
        match response.status {
            _ if response.is_success() => {
                let reply;
                (reservation.used, reply) = request.read_response(&response, settings);
                reply.map_err(Retry::Never)
            }
            400 | 422 if self.dialect.lock().adapt(dialect, request, settings, &response.body) => {
                Err(Retry::OtherDialect)
            }
            _ => Err(Retry::after_status(&response, settings)),
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Client").field(&self.settings).finish()
    }
}

/// The model's name, and the requests and tokens used so far.
impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.model(), self.usage())
    }
}
