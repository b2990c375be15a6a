//! Answers lines of JSON with lines of JSON, in their order, for as long as they come.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, never, select, unbounded};
use interesting_base::error::{at_path, catch_panic, internal};
use interesting_base::input_file::without_bom;
use interesting_base::progress::Progress;
use interesting_base::text::list;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::output;
use crate::progress::ProgressBar;

/// The most bytes in a line.
const MAX_LINE_BYTES: u64 = 1 << 24;

/// How many lines are read ahead, and how many are worked on ahead of the oldest unanswered one.
const READ_AHEAD: usize = 1024;

/// The lines that are not blank, each with its number.
pub struct Batch(Receiver<Result<(usize, Vec<u8>)>>);

#[derive(Serialize)]
struct AnswerLine<T> {
    line: usize,
    id: Option<Box<RawValue>>,
    #[serde(flatten)]
    body: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// How many lines were answered, and how many of those with an error.
#[derive(Default)]
pub struct Answered {
    pub lines: usize,
    pub failures: usize,
    /// For how long some line was waiting for its answer.
    pub busy: Duration,
}

/// How a verb's lines are answered.
pub struct Stream {
    /// What the progress bar says.
    pub label: &'static str,
    /// The fields that a request may have, beside `id`.
    pub fields: &'static [&'static str],
    /// How many lines are worked on at once.
    pub threads: usize,
}

/// A line that has been read, and is not answered yet.
struct Pending<P> {
    line: usize,
    /// The line's `id`, exactly as it is written.
    id: Option<Box<RawValue>>,
    /// What the work on the line has made of it, once that is done.
    prepared: Option<Result<P>>,
}

impl Batch {
    /// Starts to read the file at `path`, or for `-`, the standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let mut input: BufReader<Box<dyn Read + Send>> = BufReader::new(Box::new(io::stdin()));
        if path.as_os_str() != "-" {
            input = BufReader::new(Box::new(File::open(path).map_err(at_path(path))?));
            input.fill_buf().map_err(at_path(path))?;
        }
        let mut read = move |number: usize| {
            let mut line = Vec::new();
            let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            let text = without_bom(&line);
            match length.map_err(at_path("the batch"))? as u64 {
                MAX_LINE_BYTES => {
                    Err(Error::Input(format!("line {number} is longer than 16 MiB.")))
                }
                length => Ok((length > 0).then(|| (number, text.to_vec()))),
            }
        };
        let (sender, receiver) = bounded(READ_AHEAD);
        std::thread::spawn(move || {
            let is_blank = |line: &[u8]| String::from_utf8_lossy(line).trim().is_empty();
            let lines = (1..).map_while(|number| read(number).transpose());
            let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(|line| is_blank(&line.1)));
            lines.try_for_each(|line| sender.send(line).ok())
        });
        Ok(Self(receiver))
    }

    /// Runs `prepare` on each request, on several threads. As soon as the oldest lines are done,
    /// `finish` gets them together, and its answers are printed.
    pub fn answer<R: DeserializeOwned + Send, P: Send, T: Serialize>(
        &self,
        stream: Stream,
        progress: &ProgressBar,
        out: &mut impl Write,
        prepare: impl Fn(R) -> P + Sync,
        mut finish: impl FnMut(Vec<P>) -> Result<Vec<interesting_engine::error::Result<T>>>,
    ) -> Result<Answered> {
        progress.stage(stream.label, 0);
        if io::stdout().is_terminal() {
            // The answers show the progress, and the bar would be drawn over them.
            progress.end(&[]);
        }
        let ((jobs, queue), (results, done)) = (unbounded(), unbounded());
        std::thread::scope(|scope| {
            for _ in 0..stream.threads {
                let (queue, results, prepare) = (queue.clone(), results.clone(), &prepare);
                let work = move |(index, request)| {
                    results.send((index, catch_panic(|| Ok(prepare(request))))).ok()
                };
                scope.spawn(move || queue.iter().try_for_each(work));
            }
            let answered = self
                .dispatch(&stream, progress, jobs, &done, |lines| print(lines, &mut finish, out));
            // After a failure, the lines that no thread has started are dropped.
            queue.try_iter().for_each(drop);
            answered
        })
    }

    /// Sends each request to `jobs`, and hands the lines that are `done` to `print`, in their order.
    /// `print` tells how many of them have failed.
    fn dispatch<R: DeserializeOwned, P>(
        &self,
        stream: &Stream,
        progress: &ProgressBar,
        jobs: Sender<(usize, R)>,
        done: &Receiver<(usize, Result<P>)>,
        mut print: impl FnMut(Vec<Pending<P>>) -> Result<usize>,
    ) -> Result<Answered> {
        let (mut answered, mut pending) = (Answered::default(), Vec::<Pending<P>>::new());
        let (mut ended, mut unknown, no_input) = (None, HashSet::new(), never());
        while ended.is_none() || !pending.is_empty() {
            let wants_input = ended.is_none() && pending.len() < READ_AHEAD;
            let (started, was_idle) = (Instant::now(), pending.is_empty());
            select! {
                recv(if wants_input { &self.0 } else { &no_input }) -> next => match next {
                    Ok(Ok((line, text))) => {
                        let (id, request) = parse(&text, stream.fields, |field| {
                            if unknown.insert(field.to_owned()) {
                                progress.say(&unknown_field(line, field, stream.fields));
                            }
                        });
                        let index = answered.lines + pending.len();
                        let sent = request.and_then(|request| {
                            Ok(jobs.send((index, request)).map_err(internal)?)
                        });
                        pending.push(Pending { line, id, prepared: sent.err().map(Err) });
                    }
                    Ok(Err(error)) => ended = Some(Err(error)),
                    Err(_) => ended = Some(Ok(())),
                },
                recv(done) -> first => {
                    for (index, prepared) in first.into_iter().chain(done.try_iter()) {
                        pending[index - answered.lines].prepared = Some(prepared);
                    }
                }
            }
            let ready = pending.iter().take_while(|line| line.prepared.is_some()).count();
            if ready > 0 {
                answered.lines += ready;
                answered.failures += print(pending.drain(..ready).collect())?;
            }
            if !was_idle {
                answered.busy += started.elapsed();
            }
        }
        ended.unwrap_or(Ok(())).map(|()| answered)
    }
}

/// Prints what `finish` makes of `lines`, and tells how many of them have an error.
fn print<P, T: Serialize>(
    lines: Vec<Pending<P>>,
    finish: &mut impl FnMut(Vec<P>) -> Result<Vec<interesting_engine::error::Result<T>>>,
    out: &mut impl Write,
) -> Result<usize> {
    let (mut heads, mut all, mut failures) = (Vec::new(), Vec::new(), 0);
    for Pending { line, id, prepared } in lines {
        heads.extend(prepared.map(|prepared| (line, id, prepared.map(|it| all.push(it)))));
    }
    let mut results = finish(all)?.into_iter();
    for (line, id, prepared) in heads {
        let result = prepared.and_then(|()| Ok(results.next().transpose()?));
        let error = result.as_ref().err().map(Error::to_string);
        failures += usize::from(error.is_some());
        output::json(out, AnswerLine { line, id, body: result.ok().flatten(), error })?;
    }
    out.flush()?;
    Ok(failures)
}

/// The warning for a `field` that is first seen in `line`, and is not one of those `known`.
fn unknown_field(line: usize, field: &str, known: &[&str]) -> String {
    let known = Vec::from_iter(known.iter().chain(&["id"]).map(|&name| name.to_owned()));
    format!(
        "warning: line {line}: the field {field:?} is ignored. The fields are {}.",
        list(&known)
    )
}

/// A line's `id`, and its request. `on_unknown` gets each field that is not one of those `known`.
fn parse<R: DeserializeOwned>(
    line: &[u8],
    known: &[&str],
    mut on_unknown: impl FnMut(&str),
) -> (Option<Box<RawValue>>, Result<R>) {
    let wrong = |reason: serde_json::Error| {
        let expected = r#"Each line must be an object like {"statement": "…"}, in UTF-8."#;
        Error::Input(format!("{reason}. {expected}"))
    };
    let written: BTreeMap<String, Box<RawValue>> = match serde_json::from_slice(line.trim_ascii()) {
        Ok(written) => written,
        Err(error) => return (None, Err(wrong(error))),
    };
    let (mut id, mut fields) = (None, Vec::new());
    for (key, value) in written {
        match key.trim().to_lowercase() {
            key if key == "id" => id = Some(value),
            key if known.contains(&&*key) => {
                fields.push(serde_json::from_str::<Value>(value.get()).map(|value| (key, value)));
            }
            _ if value.get() == "null" => {}
            _ => on_unknown(&key),
        }
    }
    let request = fields.into_iter().collect::<serde_json::Result<Value>>();
    (id, request.and_then(serde_json::from_value).map_err(wrong))
}
