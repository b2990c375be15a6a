//! Serves the commands in a Lean file. `lean/Interesting/Core.lean` is the other end.
//!
//! A message is a string of JSON and, for a query, the open file after it, in the encoding of
//! [`wire`]. A query runs as a job on a thread of its own, so that Lean never waits for long and
//! can drop it at any time. Nothing here prints: the language server owns the standard output.

mod imports;
mod jobs;
mod prediction;
mod query;
mod search;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::facts::wire;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    /// Starts a job, and replies with its number.
    Query(Box<query::Query>),
    /// Starts a job that panics, which is how the tests reach the guard against that.
    Panic,
    /// Waits this many milliseconds at most, and replies with the job's result or its progress.
    Poll(u64, u64),
    Cancel(u64),
}

/// Answers one message.
pub fn call(message: &[u8]) -> Result<Value> {
    let (head, body) = wire::decode(message, |reader| Some((reader.text()?, reader.rest())))?;
    match serde_json::from_str(head).map_err(Error::internal)? {
        Message::Query(query) => {
            let file = body.to_vec();
            jobs::start(move |watch| query.answer(&file, watch))
        }
        Message::Panic => jobs::start(|_| panic!("a panic was asked for")),
        Message::Poll(job, milliseconds) => jobs::poll(job, Duration::from_millis(milliseconds)),
        Message::Cancel(job) => {
            jobs::cancel(job);
            Ok(Value::Null)
        }
    }
}

/// The reply that reports `error`.
pub fn failure(error: Error) -> Value {
    let after_building = matches!(error, Error::Stale(_) | Error::Unbuilt(_) | Error::Deleted(_));
    let then = if after_building { " Then restart the file." } else { "" };
    json!({ "error": format!("{error}{then}") })
}
