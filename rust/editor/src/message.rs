//! The messages from Lean.
//!
//! A message is a string of JSON and, for a query, the open file after it, in the encoding of
//! [`wire`]. A query runs as a job on a thread of its own, so that Lean never waits for long and
//! can cancel it at any time.

use std::time::Duration;

use interesting_base::error::internal;
use interesting_scoring::facts::wire;
use serde::Deserialize;
use serde_json::Value;

use crate::error::Result;
use crate::jobs;
use crate::query::Query;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    /// Starts a job, and replies with its number.
    Query(Box<Query>),
    /// Starts a job that panics, which is how the tests check that a panic is caught.
    Panic,
    /// Waits for a job for at most this many milliseconds, and replies with its result or progress.
    Poll(u64, u64),
    /// Cancels a job, and forgets it.
    Cancel(u64),
}

/// Answers one message.
pub fn answer(message: &[u8]) -> Result<Value> {
    let (head, body) = wire::decode(message, |reader| Some((reader.text()?, reader.rest())))?;
    match serde_json::from_str(head).map_err(internal)? {
        Message::Query(query) => {
            let file = body.to_vec();
            jobs::start(move |job| query.answer(&file, job))
        }
        Message::Panic => jobs::start(|_| panic!("a panic was asked for")),
        Message::Poll(job, milliseconds) => jobs::poll(job, Duration::from_millis(milliseconds)),
        Message::Cancel(job) => {
            jobs::cancel(job);
            Ok(Value::Null)
        }
    }
}
