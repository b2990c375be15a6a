//! A client for Semantic Scholar's Academic Graph API: a paper, its references, and theirs.

use std::ffi::OsString;
use std::time::Duration;

use interesting_base::progress::Progress;
use interesting_llm::chat::address::Address;
use interesting_llm::chat::completion::complaint;
use interesting_llm::chat::secrets::Secrets;
use interesting_llm::chat::transport::{self, Fault, Response};
use interesting_llm::error::Error::Setting;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::json;
use super::paper::Paper;
use crate::error::{Error, Result};

const URL: &str = "INTERESTING_SCHOLAR_URL";
const KEY: &str = "INTERESTING_SCHOLAR_KEY";
const USUAL_URL: &str = "https://api.semanticscholar.org/graph/v1";

const FIELDS: &str = "title,abstract,year,publicationDate,externalIds";
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'/').remove(b'.').remove(b'-');

/// How many references are asked for at once, and in how many requests at most.
const PAGE: usize = 200;
const PAGES: usize = 10;

const TRIES: u32 = 7;
const TIMEOUT: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

const INSTEAD: &str = "To do without it, give `--title`, `--abstract` and `--references FILE`.";

/// The service.
pub struct Scholar {
    agent: ureq::Agent,
    address: Address,
    key: Option<String>,
    secrets: Secrets,
    /// The pause before the first retry. Each further one is twice as long.
    pub backoff: Duration,
}

impl Scholar {
    /// The service that the variables in `lookup` describe. This sends nothing.
    pub fn new(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let text = |name| Some(lookup(name)?.to_string_lossy().trim().to_owned());
        let [url, key] = [URL, KEY].map(|name| text(name).filter(|value| !value.is_empty()));
        let wrong =
            |variable, problem: &str| Error::from(Setting { variable, problem: problem.into() });
        let mut secrets = Secrets::default();
        let address = Address::parse(url.as_deref().unwrap_or(USUAL_URL), "", &mut secrets).ok();
        let address =
            address.filter(|address| address.login.is_none() && !address.url.contains('?'));
        let address =
            address.ok_or_else(|| wrong(URL, &format!("is not a URL such as {USUAL_URL}")))?;
        if let Some(key) = &key {
            if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(wrong(KEY, "has a space, or a character that is not printable ASCII"));
            } else if !address.encrypted && !address.loopback {
                return Err(wrong(
                    URL,
                    "is plain http to another machine, which would expose the key",
                ));
            }
            secrets.add(key);
        }
        let agent = transport::config(&address).max_redirects(0).timeout_global(Some(TIMEOUT));
        Ok(Self {
            agent: agent.build().into(),
            address,
            key,
            secrets,
            backoff: Duration::from_secs(1),
        })
    }

    fn failed(&self, what: String) -> Error {
        Error::Paper(format!("Semantic Scholar at {} {what} {INSTEAD}", self.address.origin))
    }

    fn send(&self, route: &str, body: Option<&Value>) -> std::result::Result<Response, Fault> {
        let mut request =
            ureq::http::Request::builder().uri(format!("{}/{route}", self.address.url));
        if let Some(key) = &self.key {
            request = request.header("x-api-key", key);
        }
        let response = match body {
            None => self.agent.run(request.body(()).map_err(ureq::Error::from)?),
            Some(body) => {
                let request = request.method("POST").header("content-type", "application/json");
                self.agent.run(request.body(body.to_string()).map_err(ureq::Error::from)?)
            }
        };
        Ok(transport::receive(response?)?)
    }

    /// The answer at `route`, or nothing if the service has no such paper.
    fn ask(
        &self,
        route: &str,
        body: Option<&Value>,
        progress: &dyn Progress,
    ) -> Result<Option<Value>> {
        for tried in 1.. {
            progress.check_cancelled()?;
            let (asked, what) = match self.send(route, body) {
                Ok(Response { status: 200, body, .. }) => {
                    let garbled = |_| self.failed(format!("sent no JSON. Check {URL}."));
                    return serde_json::from_str(&body).map(Some).map_err(garbled);
                }
                Ok(Response { status: 404, .. }) => break,
                Ok(Response { status: 429, retry_after, .. }) => {
                    (retry_after, format!("is limiting requests (429). Try later, or set {KEY}."))
                }
                Ok(Response { status: status @ (401 | 403), .. }) => {
                    return Err(
                        self.failed(format!("refused the request ({status}). Check {KEY}."))
                    );
                }
                Ok(Response { status, retry_after, body }) => {
                    let what =
                        format!("answered {status}: {}.", self.secrets.quote(&complaint(&body)));
                    if status < 500 {
                        return Err(self.failed(what));
                    }
                    (retry_after, what)
                }
                Err(Fault::Broken(why)) => {
                    (None, format!("broke off: {}.", self.secrets.quote(&why)))
                }
                Err(Fault::Unsent(why) | Fault::Hopeless(why)) => {
                    return Err(
                        self.failed(format!("cannot be reached: {}.", self.secrets.quote(&why)))
                    );
                }
                Err(Fault::TooLarge) => return Err(self.failed("sent too large an answer.".into())),
                Err(_) => return Err(self.failed(format!("did not answer within {TIMEOUT:?}."))),
            };
            let pause = asked.unwrap_or(self.backoff * (1 << (tried - 1)));
            if tried == TRIES || pause > LONGEST_PAUSE {
                return Err(self.failed(what));
            }
            progress.stage("Waiting for Semantic Scholar", 0);
            std::thread::sleep(pause);
        }
        Ok(None)
    }

    /// The paper with this [`public_id`](super::paper::public_id).
    pub fn paper(&self, id: &str, progress: &dyn Progress) -> Result<Paper> {
        progress.stage("Asking Semantic Scholar", 0);
        let route = format!("paper/{}?fields={FIELDS}", utf8_percent_encode(id, IN_PATH));
        let row = self.ask(&route, None, progress)?;
        let row = row.ok_or_else(|| self.failed(format!("knows no paper {id}. Check the id.")))?;
        json::paper(&row).map_err(|_| self.failed(format!("has no title or abstract for {id}.")))
    }

    /// The papers that it cites. What is missing from them is told in `warnings`.
    pub fn references(
        &self,
        id: &str,
        warnings: &mut Vec<String>,
        progress: &dyn Progress,
    ) -> Result<Vec<Paper>> {
        let (mut all, mut offset) = (Vec::new(), 0);
        for _ in 0..PAGES {
            let route = format!(
                "paper/{}/references?fields=isInfluential,{FIELDS}&offset={offset}&limit={PAGE}",
                utf8_percent_encode(id, IN_PATH)
            );
            let page = self.ask(&route, None, progress)?.unwrap_or_default();
            // Where a publisher withholds the references, this is null.
            let rows = page["data"].as_array().into_iter().flatten();
            all.extend(rows.filter_map(|row| json::paper(row).ok()));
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

    /// Adds to each of `papers` what it cites, and its abstract if the list of references lacked that.
    pub fn complete(&self, papers: &mut [Paper], progress: &dyn Progress) -> Result<()> {
        let mut known = Vec::from_iter(papers.iter_mut().filter(|paper| !paper.ids.is_empty()));
        if known.is_empty() {
            return Ok(());
        }
        let body = json!({ "ids": Vec::from_iter(known.iter().map(|paper| &paper.ids[0])) });
        let route = "paper/batch?fields=title,abstract,references.paperId";
        let rows = self.ask(route, Some(&body), progress)?.unwrap_or_default();
        // The rows are in the order of the ids, with null for one that is unknown.
        for (paper, row) in known.iter_mut().zip(rows.as_array().into_iter().flatten()) {
            let Ok(more) = json::paper(row) else { continue };
            paper.references = more.references;
            if paper.summary.is_empty() {
                paper.summary = more.summary;
            }
        }
        Ok(())
    }
}
