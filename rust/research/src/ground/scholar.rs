//! A client for Semantic Scholar's Academic Graph API: a paper, its references, and theirs.

use std::ffi::OsString;
use std::time::Duration;

use interesting_base::progress::Progress;
use interesting_llm::error::Error as LlmError;
use interesting_llm::http::{
    self, Endpoint, Failure, Header, KeyVariables, Response, Transport, TransportError,
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json;
use super::paper::Paper;
use crate::error::{Error, Result};

const URL_VARIABLE: &str = "INTERESTING_SCHOLAR_URL";
const KEY_VARIABLE: &str = "INTERESTING_SCHOLAR_KEY";
const DEFAULT_URL: &str = "https://api.semanticscholar.org/graph/v1";

/// The fields that are requested of each paper.
const FIELDS: &str = "title,abstract,year,publicationDate,externalIds";

/// The characters that are escaped when an id is part of a URL's path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'/').remove(b'.').remove(b'-');

/// The number of references in one request.
const PAGE_SIZE: usize = 200;
const MAX_PAGES: usize = 10;

const MAX_TRIES: u32 = 7;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(60);

const ADVICE: &str = "To do without it, give `--title`, `--abstract` and `--references FILE`.";

/// A client for Semantic Scholar.
pub struct Scholar {
    endpoint: Endpoint,
    transport: Transport,
    /// The pause before the first retry. Each further one is twice as long.
    pub backoff: Duration,
}

impl Scholar {
    /// A client configured from the environment variables. No request is sent.
    pub fn from_environment() -> Result<Self> {
        Self::from_lookup(|variable| std::env::var_os(variable))
    }

    /// A client configured from the environment variables that `lookup` gives. No request is sent.
    pub fn from_lookup(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let text = |name| Some(lookup(name)?.to_string_lossy().trim().to_owned());
        let [url, key] =
            [URL_VARIABLE, KEY_VARIABLE].map(|name| text(name).filter(|value| !value.is_empty()));
        let mut endpoint = Endpoint::parse(url.as_deref().unwrap_or(DEFAULT_URL), "")
            .filter(|endpoint| endpoint.login.is_none() && !endpoint.url.contains('?'))
            .ok_or_else(|| {
                LlmError::setting(URL_VARIABLE, format!("is not a URL such as {DEFAULT_URL}"))
            })?;
        endpoint
            .register_key(key.as_deref(), KeyVariables { url: URL_VARIABLE, key: KEY_VARIABLE })?;
        let credential = key.map(|value| Header { name: "x-api-key", value });
        let transport = Transport::new(&endpoint, credential, TIMEOUT)?;
        Ok(Self { endpoint, transport, backoff: FIRST_PAUSE })
    }

    /// An error whose message is "Semantic Scholar at URL", then `problem`, then advice.
    fn error(&self, problem: String) -> Error {
        Error::Paper(format!("Semantic Scholar at {} {problem} {ADVICE}", self.endpoint.origin))
    }

    /// Requests `route`, with POST if there is a `body`, and retries transient failures. Returns
    /// the JSON, or `None` for status 404.
    fn request(
        &self,
        route: &str,
        body: Option<&Value>,
        progress: &dyn Progress,
    ) -> Result<Option<Value>> {
        let url = format!("{}/{route}", self.endpoint.url);
        let attempt = |_| {
            progress.check_cancelled().map_err(|error| Failure::Permanent(error.into()))?;
            self.read_response(match body {
                None => self.transport.get(&url, progress),
                Some(body) => self.transport.post(&url, body, progress),
            })
        };
        http::retry(self.backoff, attempt, |pause| {
            progress.stage("Waiting for Semantic Scholar", 0);
            std::thread::sleep(pause);
        })
    }

    /// The JSON in `response`, `None` for status 404, or a failure that says whether to retry.
    fn read_response(
        &self,
        response: std::result::Result<Response, TransportError>,
    ) -> std::result::Result<Option<Value>, Failure<Error>> {
        let permanent = |problem| Failure::Permanent(self.error(problem));
        let transient = |problem, retry_after| Failure::Transient {
            error: self.error(problem),
            max_tries: MAX_TRIES,
            retry_after,
        };
        let quote = |message: &str| self.endpoint.secrets.quote(message);
        let response = response.map_err(|error| match error {
            TransportError::Interrupted(why) => {
                transient(format!("broke off: {}.", quote(&why)), None)
            }
            TransportError::NotSent(why) | TransportError::Permanent(why) => {
                permanent(format!("cannot be reached: {}.", quote(&why)))
            }
            TransportError::TooLarge => permanent("sent too large an answer.".into()),
            TransportError::TimedOut => permanent(format!("did not answer within {TIMEOUT:?}.")),
            TransportError::Cancelled => {
                Failure::Permanent(interesting_base::error::Error::Cancelled.into())
            }
        })?;
        let Response { status, retry_after, .. } = response;
        let answered = || format!("answered {status}: {}.", quote(&response.error_message()));
        match status {
            200 => serde_json::from_str(&response.body)
                .map(Some)
                .map_err(|_| permanent(format!("sent no JSON. Check {URL_VARIABLE}."))),
            404 => Ok(None),
            401 | 403 => {
                Err(permanent(format!("refused the request ({status}). Check {KEY_VARIABLE}.")))
            }
            429 => {
                let problem =
                    format!("is limiting requests (429). Try later, or set {KEY_VARIABLE}.");
                Err(transient(problem, retry_after))
            }
            500.. => Err(transient(answered(), retry_after)),
            _ => Err(permanent(answered())),
        }
    }

    /// The paper with this [`public_id`](super::paper::public_id).
    pub fn paper(&self, id: &str, progress: &dyn Progress) -> Result<Paper> {
        progress.stage("Asking Semantic Scholar", 0);
        let route = format!("paper/{}?fields={FIELDS}", utf8_percent_encode(id, ESCAPED));
        let record = self.request(&route, None, progress)?;
        let record =
            record.ok_or_else(|| self.error(format!("knows no paper {id}. Check the id.")))?;
        json::paper(&record).map_err(|_| self.error(format!("has no title or abstract for {id}.")))
    }

    /// The papers that the paper `id` cites. If the list is empty or incomplete, a warning says so.
    pub fn references(
        &self,
        id: &str,
        warnings: &mut Vec<String>,
        progress: &dyn Progress,
    ) -> Result<Vec<Paper>> {
        let (mut all, mut offset) = (Vec::new(), 0);
        for _ in 0..MAX_PAGES {
            let route = format!(
                "paper/{}/references?fields=isInfluential,{FIELDS}&offset={offset}&limit={PAGE_SIZE}",
                utf8_percent_encode(id, ESCAPED)
            );
            let page = self.request(&route, None, progress)?.unwrap_or_default();
            // `data` is null if the publisher withholds the references.
            let records = page["data"].as_array().into_iter().flatten();
            all.extend(records.filter_map(|record| json::paper(record).ok()));
            match page["next"].as_u64() {
                Some(next) if next > offset => offset = next,
                _ => {
                    warnings.extend(all.is_empty().then(|| format!(
                        "Semantic Scholar lists no references of {id}; some publishers withhold \
                         them. Give them with `--references FILE`."
                    )));
                    return Ok(all);
                }
            }
        }
        warnings.push(format!("only the first {offset} references of {id} were read."));
        Ok(all)
    }

    /// Fills in the references of each of `papers`, and its abstract if it has none.
    pub fn add_details(&self, papers: &mut [Paper], progress: &dyn Progress) -> Result<()> {
        let mut with_ids = Vec::from_iter(papers.iter_mut().filter(|paper| !paper.ids.is_empty()));
        if with_ids.is_empty() {
            return Ok(());
        }
        let body = json!({ "ids": Vec::from_iter(with_ids.iter().map(|paper| &paper.ids[0])) });
        let route = "paper/batch?fields=title,abstract,references.paperId";
        let records = self.request(route, Some(&body), progress)?.unwrap_or_default();
        // The records are in the order of the ids, with null for one that is unknown.
        for (paper, record) in with_ids.iter_mut().zip(records.as_array().into_iter().flatten()) {
            let Ok(details) = json::paper(record) else { continue };
            paper.references = details.references;
            if paper.summary.is_empty() {
                paper.summary = details.summary;
            }
        }
        Ok(())
    }
}
