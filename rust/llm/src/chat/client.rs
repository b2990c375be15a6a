//! Puts one question to the endpoint, within the caps and with retries.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use interesting_base::progress::Progress;
use interesting_search::language_model::{ModelError, ModelResult};
use parking_lot::{Mutex, MutexGuard};

use super::budget::{Budget, Ticket};
use super::completion::{self, Dialect, Request};
use super::refusal::Setback;
use super::reply::Reply;
use super::transport::{self, Fault, Response};
use super::{Settings, Usage};
use crate::error::Result;

/// A language model behind an endpoint. The caps apply to one client, from however many threads.
pub struct Client {
    pub(super) settings: Settings,
    agent: ureq::Agent,
    budget: Budget,
    dialect: Mutex<Dialect>,
    /// Timeouts since the last response.
    timeouts: AtomicU32,
}

impl Client {
    /// The client that the environment describes, if it has a URL. This sends nothing.
    pub fn from_environment() -> Result<Option<Self>> {
        Ok(Settings::from_environment()?.map(Self::new))
    }

    /// A client that has used nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            agent: transport::agent(&settings),
            settings,
            budget: Budget::default(),
            dialect: Mutex::default(),
            timeouts: AtomicU32::new(0),
        }
    }

    /// The model's name at the endpoint.
    pub fn model(&self) -> &str {
        &self.settings.model
    }

    /// How many requests may be under way at once. Further callers wait.
    pub fn parallel(&self) -> usize {
        self.settings.parallel
    }

    /// What has been used so far.
    pub fn usage(&self) -> Usage {
        self.budget.usage()
    }

    /// Sends `request`, and has `read` find the answer. Its error completes "the model's reply …".
    pub(super) fn ask<T>(
        &self,
        request: &Request,
        progress: &dyn Progress,
        read: impl FnOnce(&Reply) -> std::result::Result<T, &'static str>,
    ) -> ModelResult<T> {
        let most = request.most_tokens(&self.settings);
        let (reply, mut ticket) =
            self.persist(most, progress, |ticket| self.send(request, ticket, progress))?;
        read(&reply).map_err(|lacks| {
            ticket.used.failures = 1;
            ModelError::Unusable(completion::unusable(&reply, lacks))
        })
    }

    /// Repeats `attempt`, which costs at `most` so many tokens, while its setbacks may pass.
    pub(super) fn persist<T>(
        &self,
        most: u64,
        progress: &dyn Progress,
        attempt: impl Fn(&mut Ticket) -> std::result::Result<T, Setback>,
    ) -> ModelResult<(T, Ticket<'_>)> {
        let mut tried = 0;
        loop {
            let mut ticket = self.budget.reserve(most, &self.settings, progress)?;
            let setback = match attempt(&mut ticket) {
                Ok(outcome) => return Ok((outcome, ticket)),
                Err(setback) => setback,
            };
            ticket.used.failures =
                u64::from(!matches!(setback, Setback::Final(ModelError::Cancelled)));
            match setback {
                Setback::Misspoken => {}
                Setback::Final(failure) => return Err(failure),
                Setback::Passing { reason, tries, pause } => {
                    tried += 1;
                    if tried >= tries {
                        let reason = format!("{reason}. That was the last of {tried} tries.");
                        return Err(ModelError::Unreachable(reason));
                    }
                    let factor = f64::from(1 << (tried - 1)) * (1.0 + fastrand::f64() / 4.0);
                    self.budget.pause(pause.unwrap_or(self.settings.backoff.mul_f64(factor)));
                }
            }
        }
    }

    pub(super) fn post(
        &self,
        body: String,
        ticket: &mut Ticket,
        progress: &dyn Progress,
    ) -> std::result::Result<Response, Setback> {
        let settings = &self.settings;
        let response = transport::post(&self.agent, settings, body, progress).map_err(|fault| {
            ticket.lost = !matches!(fault, Fault::Unsent(_) | Fault::Hopeless(_));
            let more = u32::from(matches!(fault, Fault::TimedOut));
            Setback::of_fault(fault, self.timeouts.fetch_add(more, Relaxed) + more, settings)
        })?;
        self.timeouts.store(0, Relaxed);
        Ok(response)
    }

    fn send(
        &self,
        request: &Request,
        ticket: &mut Ticket,
        progress: &dyn Progress,
    ) -> std::result::Result<Reply, Setback> {
        let (settings, dialect) = (&self.settings, *self.dialect());
        let response = self.post(request.body(settings, dialect), ticket, progress)?;
        match response.status {
            200..300 => {
                let (used, reply) = request.read(&response.body, settings);
                ticket.used = used;
                reply.map_err(|reason| Setback::Final(ModelError::Unusable(reason)))
            }
            400 | 422 if self.dialect().adapt(dialect, request, &response.body) => {
                Err(Setback::Misspoken)
            }
            _ => Err(Setback::of_status(&response, settings)),
        }
    }

    fn dialect(&self) -> MutexGuard<'_, Dialect> {
        self.dialect.lock()
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Client").field(&self.settings).finish()
    }
}

/// The model, and what was asked of it.
impl std::fmt::Display for Client {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}: {}", self.model(), self.usage())
    }
}
