//! Downloads one file from Hugging Face and verifies its checksum. The file is held in memory, so
//! that a failed download leaves nothing behind.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use interesting_base::progress::Progress;
use ureq::http::StatusCode;
use ureq::typestate::WithoutBody;
use ureq::{Agent, RequestBuilder};

use crate::error::{Error, Result};
use crate::http::{Endpoint, Failure, KeyVariables, POLL_INTERVAL, agent_config, retry};

const HUB_VARIABLE: &str = "HF_ENDPOINT";
const DEFAULT_HUB: &str = "https://huggingface.co";

const VARIABLES: KeyVariables = KeyVariables { url: HUB_VARIABLE, key: "HF_TOKEN" };
const OFFLINE_VARIABLE: &str = "HF_HUB_OFFLINE";

/// How often a download is tried if its failure may pass, and the first pause between two tries.
const MAX_TRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(300);

/// How long the server may stay silent.
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

const MEGABYTE: usize = 1_000_000;
const CHUNK_BYTES: usize = 1 << 16;

/// A file at one commit of a repository, with its expected size and checksum.
pub struct PinnedFile {
    pub repository: &'static str,
    pub commit: &'static str,
    pub path: &'static str,
    pub bytes: usize,
    pub sha256: &'static str,
}

/// The next bytes of the file, or why the download has failed.
type Chunk = std::result::Result<Vec<u8>, Failure<String>>;

fn transient<E>(error: E) -> Failure<E> {
    Failure::Transient { error, max_tries: MAX_TRIES, retry_after: None }
}

/// The value of the environment variable `name`, unless that is blank.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty())
}

/// The SHA-256 hash of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, bytes);
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes of `file`, from `HF_ENDPOINT` if that is set. The hub's own tools have the `stored_token`.
pub fn fetch(
    file: &PinnedFile,
    stored_token: Option<String>,
    progress: &dyn Progress,
) -> Result<Vec<u8>> {
    let PinnedFile { repository, commit, path, .. } = file;
    let is_true = |value: String| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase());
    if variable(OFFLINE_VARIABLE).is_some_and(is_true) {
        let problem = format!(
            "is set, and no sound copy of {repository}/{path} is in the cache. Unset it, or name \
             a copy of the model with `--embedder FOLDER`"
        );
        return Err(Error::setting(OFFLINE_VARIABLE, problem));
    }
    let from =
        |hub: &str, revision| fetch_from(hub, revision, file, stored_token.clone(), progress);
    match variable(HUB_VARIABLE) {
        None => from(DEFAULT_HUB, commit),
        // A mirror may have only `main`. The checksum tells whether that is still the same file.
        Some(mirror) => from(&mirror, "main").or_else(|error| from(&mirror, commit).or(Err(error))),
    }
}

/// The bytes of `file`, as the hub at the URL `hub` has it at `revision`.
fn fetch_from(
    hub: &str,
    revision: &str,
    file: &PinnedFile,
    stored_token: Option<String>,
    progress: &dyn Progress,
) -> Result<Vec<u8>> {
    progress.check_cancelled()?;
    let PinnedFile { repository, path, .. } = file;
    let route = format!("/{repository}/resolve/{revision}/{path}");
    let mut endpoint = Endpoint::parse(hub, &route).ok_or_else(|| {
        Error::setting(HUB_VARIABLE, format!("is not a URL such as {DEFAULT_HUB}"))
    })?;
    // The file is public, so credentials that cannot be sent safely are only left out.
    let mut authorization = endpoint.login.clone().filter(|_| endpoint.is_secure());
    if let Some(token) = variable(VARIABLES.key).or(stored_token)
        && endpoint.is_secure()
        && authorization.is_none()
    {
        endpoint.register_key(Some(&token), VARIABLES)?;
        authorization = Some(format!("Bearer {token}"));
    }
    let agent = Agent::from(agent_config(&endpoint)?.build());
    let attempt = |_| {
        let headers = authorization.iter();
        let request =
            headers.fold(agent.get(&endpoint.url), |r, value| r.header("Authorization", value));
        receive(request, file, progress)
    };
    let bytes = retry(FIRST_PAUSE, attempt, std::thread::sleep);
    progress.check_cancelled()?;
    bytes.map_err(|reason| Error::Download {
        name: format!("{repository}/{path}"),
        origin: endpoint.origin.clone(),
        reason: endpoint.secrets.quote(&reason),
    })
}

/// The bytes of `file`, from one try of `request`.
fn receive(
    request: RequestBuilder<WithoutBody>,
    file: &PinnedFile,
    progress: &dyn Progress,
) -> Chunk {
    progress.stage("Downloading the embedder, in MB", file.bytes / MEGABYTE);
    // A read can hang, so it has a thread of its own, which ends once the receiver is dropped.
    let (sender, chunks) = mpsc::channel();
    let max_bytes = file.bytes as u64 + 1;
    std::thread::Builder::new()
        .spawn(move || {
            stream(request, max_bytes, &sender).or_else(|failure| sender.send(Err(failure)))
        })
        .map_err(|error| Failure::Permanent(error.to_string()))?;
    let (mut bytes, mut last_chunk) = (Vec::with_capacity(file.bytes), Instant::now());
    while !progress.cancelled() {
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok(chunk) => {
                let before = bytes.len() / MEGABYTE;
                bytes.extend(chunk?);
                (before..bytes.len() / MEGABYTE).for_each(|_| progress.step());
                last_chunk = Instant::now();
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(_) if last_chunk.elapsed() < IDLE_TIMEOUT => {}
            Err(_) => return Err(transient(format!("nothing came for {IDLE_TIMEOUT:?}"))),
        }
    }
    if sha256(&bytes) != file.sha256 {
        let size = match bytes.len() {
            got if got < file.bytes => format!(", and it has {got} of {} bytes", file.bytes),
            _ => String::new(),
        };
        let reason = format!("what came is not that file: its checksum is wrong{size}");
        return Err(Failure::Permanent(reason));
    }
    Ok(bytes)
}

/// Sends the first `max_bytes` bytes of the response to `sender`, in chunks.
fn stream(
    request: RequestBuilder<WithoutBody>,
    max_bytes: u64,
    sender: &Sender<Chunk>,
) -> std::result::Result<(), Failure<String>> {
    let response = request.call().map_err(|error| transient(format!("no connection ({error})")))?;
    let status = response.status();
    if !status.is_success() {
        let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
        let reason = format!("the server answered {status}");
        return Err(if may_pass { transient(reason) } else { Failure::Permanent(reason) });
    }
    let (mut body, mut buffer) =
        (response.into_body().into_reader().take(max_bytes), vec![0; CHUNK_BYTES]);
    loop {
        let read =
            body.read(&mut buffer).map_err(|error| transient(format!("it broke off ({error})")))?;
        if read == 0 || sender.send(Ok(buffer[..read].into())).is_err() {
            return Ok(());
        }
    }
}
