//! Answers lines of JSON with lines of JSON, in their order, for as long as they come.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, sync_channel};

use interesting_base::error::at_path;
use interesting_base::input_file::without_bom;
use interesting_base::progress::Progress;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::output;
use crate::progress::ProgressBar;

/// The most bytes in a line.
const MAX_LINE_BYTES: u64 = 1 << 24;

/// How many lines are read ahead.
const READ_AHEAD: usize = 1024;

/// The lines that are not blank, each with its number.
pub struct Batch(Receiver<Result<(usize, Vec<u8>)>>);

#[derive(Serialize)]
struct AnswerLine<T> {
    line: usize,
    id: Value,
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
        let (sender, receiver) = sync_channel(READ_AHEAD);
        std::thread::spawn(move || {
            let is_blank = |line: &[u8]| String::from_utf8_lossy(line).trim().is_empty();
            let lines = (1..).map_while(|number| read(number).transpose());
            let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(|line| is_blank(&line.1)));
            lines.try_for_each(|line| sender.send(line).ok())
        });
        Ok(Self(receiver))
    }

    /// Hands `work` the requests that have come, up to `chunk` at a time, and prints what it makes of each.
    pub fn answer<R: DeserializeOwned, T: Serialize>(
        &self,
        label: &str,
        chunk: usize,
        progress: &ProgressBar,
        out: &mut impl Write,
        mut work: impl FnMut(&[R]) -> Result<Vec<interesting_engine::error::Result<T>>>,
    ) -> Result<Answered> {
        progress.stage(label, 0);
        if io::stdout().is_terminal() {
            // The answers show the progress, and the bar would be drawn over them.
            progress.end(&[]);
        }
        let mut answered = Answered::default();
        for first in &self.0 {
            let (mut heads, mut requests) = (Vec::new(), Vec::new());
            for line in [first].into_iter().chain(self.0.try_iter()).take(chunk) {
                let (number, line) = line?;
                let (id, request) = parse(&line);
                heads.push((number, id, request.map(|request| requests.push(request))));
            }
            let mut results = work(&requests)?.into_iter();
            for (line, id, parsed) in heads {
                let result = parsed.and_then(|()| Ok(results.next().transpose()?));
                let error = result.as_ref().err().map(Error::to_string);
                answered.lines += 1;
                answered.failures += usize::from(error.is_some());
                output::json(out, AnswerLine { line, id, body: result.ok().flatten(), error })?;
            }
            out.flush()?;
        }
        Ok(answered)
    }
}

/// A line's `id`, and its request.
fn parse<R: DeserializeOwned>(line: &[u8]) -> (Value, Result<R>) {
    let wrong = |reason: &dyn std::fmt::Display| {
        let expected = r#"Each line must be an object like {"statement": "…"}, in UTF-8."#;
        Error::Input(format!("{reason}. {expected}"))
    };
    match serde_json::from_slice::<Map<String, Value>>(line.trim_ascii()) {
        Ok(fields) => {
            let fields = fields.into_iter().map(|(key, value)| (key.trim().to_lowercase(), value));
            let fields = Value::from_iter(fields);
            (fields["id"].clone(), serde_json::from_value(fields).map_err(|error| wrong(&error)))
        }
        Err(error) => (Value::Null, Err(wrong(&error))),
    }
}
