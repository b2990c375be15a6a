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
use super::transport::POLL;

/// What a client has used. Tokens are estimates where the server reported none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Requests sent, retries included.
    pub requests: u64,
    /// Tokens that the model read.
    pub prompt_tokens: u64,
    /// Tokens that the model wrote.
    pub completion_tokens: u64,
    /// Requests that brought nothing usable.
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
struct Ledger {
    usage: Usage,
    /// Tokens that lost replies may have cost.
    lost: u64,
    /// Tokens that the requests under way may cost.
    reserved: u64,
    under_way: usize,
    paused_until: Option<Instant>,
}

#[derive(Default)]
pub struct Budget {
    ledger: Mutex<Ledger>,
    released: Condvar,
}

/// The right to send one request. Dropping it books its outcome.
pub struct Ticket<'a> {
    budget: &'a Budget,
    reserved: u64,
    pub used: Usage,
    /// Whether the model may have worked on a reply that never came.
    pub lost: bool,
}

impl Budget {
    pub fn usage(&self) -> Usage {
        self.ledger.lock().usage
    }

    /// Holds back all requests: a server that is too busy for one is too busy for the others.
    pub fn pause(&self, time: Duration) {
        let mut ledger = self.ledger.lock();
        ledger.paused_until = ledger.paused_until.max(Some(Instant::now() + time));
    }

    /// Waits for the turn of a request that costs at most `tokens`.
    pub fn reserve(
        &self,
        tokens: u64,
        caps: &Settings,
        progress: &dyn Progress,
    ) -> ModelResult<Ticket<'_>> {
        while !progress.cancelled() {
            let mut ledger = self.ledger.lock();
            let left =
                caps.tokens.saturating_sub(ledger.usage.tokens()).saturating_sub(ledger.lost);
            if ledger.usage.requests >= caps.requests {
                let cap = count(caps.requests);
                return Err(ModelError::CapReached(format!(
                    "the cap on requests, {cap}, is reached. Raise {} to go on.",
                    caps.service.requests
                )));
            }
            if tokens > left {
                let [cap, left, tokens] = [caps.tokens, left, tokens].map(count);
                return Err(ModelError::CapReached(format!(
                    "the cap on tokens, {cap}, leaves {left}, and the next request may take \
                     {tokens}. Raise {} to go on.",
                    caps.service.tokens
                )));
            }
            let paused = ledger.paused_until.is_some_and(|end| Instant::now() < end);
            // Most of a reservation comes back, so one that is in the way is worth waiting for.
            if !paused && ledger.under_way < caps.parallel && ledger.reserved + tokens <= left {
                ledger.usage.requests += 1;
                ledger.under_way += 1;
                ledger.reserved += tokens;
                let used = Usage::default();
                return Ok(Ticket { budget: self, reserved: tokens, used, lost: false });
            }
            self.released.wait_for(&mut ledger, POLL);
        }
        Err(ModelError::Cancelled)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut ledger = self.budget.ledger.lock();
        ledger.usage = ledger.usage + self.used;
        ledger.under_way -= 1;
        ledger.reserved -= self.reserved;
        if self.lost {
            ledger.lost += self.reserved;
        }
        self.budget.released.notify_all();
    }
}
