//! Counts requests and tokens, and lets a request start only if its worst case fits the caps.

use std::fmt;
use std::ops::Add;
use std::time::{Duration, Instant};

use interesting_base::progress::Progress;
use interesting_base::text::count;
use interesting_search::language_model::{ModelError, ModelResult};
use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::http::POLL_INTERVAL;

/// The requests and tokens that a client has used. Tokens are estimated if the server reports none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// The number of requests sent, including retries.
    pub requests: u64,
    /// The number of tokens that the model read.
    pub prompt_tokens: u64,
    /// The number of tokens that the model wrote.
    pub completion_tokens: u64,
    /// The number of requests that gave no usable answer.
    pub failures: u64,
}

impl Usage {
    fn tokens(self) -> u64 {
        self.prompt_tokens.saturating_add(self.completion_tokens)
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            requests: self.requests.saturating_add(other.requests),
            prompt_tokens: self.prompt_tokens.saturating_add(other.prompt_tokens),
            completion_tokens: self.completion_tokens.saturating_add(other.completion_tokens),
            failures: self.failures.saturating_add(other.failures),
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} request{}", count(self.requests), if self.requests == 1 { "" } else { "s" })?;
        if self.failures > 0 {
            write!(f, " ({} failed)", count(self.failures))?;
        }
        let (read, written) = (count(self.prompt_tokens), count(self.completion_tokens));
        write!(f, ", {read} tokens in and {written} out")
    }
}

#[derive(Default)]
struct State {
    usage: Usage,
    /// The worst-case cost of the requests whose replies never arrived.
    lost_tokens: u64,
    /// The worst-case cost of the requests in flight.
    reserved: u64,
    /// The number of requests that have been sent and not yet answered.
    in_flight: usize,
    paused_until: Option<Instant>,
}

/// Enforces one client's caps on requests, tokens and parallel requests.
#[derive(Default)]
pub struct Budget {
    state: Mutex<State>,
    /// Notified whenever a request ends.
    released: Condvar,
}

/// Permission to send one request. Dropping it adds `used` to the budget's usage.
pub struct Reservation<'a> {
    budget: &'a Budget,
    reserved: u64,
    /// The tokens that the request has used, and whether it failed.
    pub used: Usage,
    /// Whether the model may have written a reply that never arrived.
    pub reply_lost: bool,
}

impl Budget {
    pub fn usage(&self) -> Usage {
        self.state.lock().usage
    }

    /// Delays all requests by `time`, since a server that is too busy for one is too busy for all.
    pub fn pause(&self, time: Duration) {
        let mut state = self.state.lock();
        state.paused_until = state.paused_until.max(Some(Instant::now() + time));
    }

    /// Waits until a request that costs at most `tokens` may be sent. Fails if it would exceed a
    /// cap.
    pub fn reserve(
        &self,
        tokens: u64,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> ModelResult<Reservation<'_>> {
        while !progress.cancelled() {
            let mut state = self.state.lock();
            let remaining = settings
                .max_tokens
                .saturating_sub(state.usage.tokens())
                .saturating_sub(state.lost_tokens);
            if state.usage.requests >= settings.max_requests {
                let cap = count(settings.max_requests);
                return Err(ModelError::CapReached(format!(
                    "the cap on requests, {cap}, is reached. Raise {} to go on.",
                    settings.service.variables.requests
                )));
            }
            if tokens > remaining {
                let [cap, remaining, tokens] = [settings.max_tokens, remaining, tokens].map(count);
                return Err(ModelError::CapReached(format!(
                    "the cap on tokens, {cap}, leaves {remaining}, and the next request may take \
                     {tokens}. Raise {} to go on.",
                    settings.service.variables.tokens
                )));
            }
            let paused = state.paused_until.is_some_and(|end| Instant::now() < end);
            // A request uses far fewer tokens than it reserves, so wait for those in flight to end.
            if !paused
                && state.in_flight < settings.max_parallel
                && state.reserved + tokens <= remaining
            {
                state.usage.requests += 1;
                state.in_flight += 1;
                state.reserved += tokens;
                let used = Usage::default();
                return Ok(Reservation { budget: self, reserved: tokens, used, reply_lost: false });
            }
            self.released.wait_for(&mut state, POLL_INTERVAL);
        }
        Err(ModelError::Cancelled)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut state = self.budget.state.lock();
        state.usage = state.usage + self.used;
        state.in_flight -= 1;
        state.reserved -= self.reserved;
        if self.reply_lost {
            state.lost_tokens += self.reserved;
        }
        self.budget.released.notify_all();
    }
}
