//! Downloads one file from Hugging Face and verifies its checksum. The file is held in memory, so
//! that a failed download leaves nothing behind.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use interesting_base::progress::Progress;
use ureq::typestate::WithoutBody;
use ureq::{Agent, RequestBuilder};

use crate::error::{Error, Result};
use crate::http::{Endpoint, POLL_INTERVAL, agent_config};

const HUB_VARIABLE: &str = "HF_ENDPOINT";
const DEFAULT_HUB: &str = "https://huggingface.co";

/// How long the server may stay silent.
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

const MEGABYTE: usize = 1_000_000;
const CHUNK_BYTES: usize = 1 << 16;

/// A file in a repository, with its expected size and checksum.
pub struct PinnedFile {
    pub path: &'static str,
    pub bytes: usize,
    pub sha256: &'static str,
}

/// The next bytes of the file, or why the download has failed.
type Chunk = std::result::Result<Vec<u8>, String>;

/// The SHA-256 hash of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, bytes);
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes of `file` in `repository`, from `HF_ENDPOINT` if that is set.
pub fn fetch(repository: &str, file: &PinnedFile, progress: &dyn Progress) -> Result<Vec<u8>> {
    let hub = std::env::var(HUB_VARIABLE).ok().filter(|hub| !hub.trim().is_empty());
    let route = format!("/{repository}/resolve/main/{}", file.path);
    let endpoint = Endpoint::parse(hub.as_deref().map_or(DEFAULT_HUB, str::trim), &route)
        .ok_or_else(|| {
            Error::setting(HUB_VARIABLE, format!("is not a URL such as {DEFAULT_HUB}"))
        })?;
    let mut request = Agent::from(agent_config(&endpoint)?.build()).get(&endpoint.url);
    if let Some(login) = endpoint.login.as_ref().filter(|_| endpoint.is_secure()) {
        request = request.header("Authorization", login);
    }
    let failed = |reason: &str| Error::Download {
        name: format!("{repository}/{}", file.path),
        origin: endpoint.origin.clone(),
        reason: endpoint.secrets.quote(reason),
    };
    progress.stage("Downloading the embedder, in MB", file.bytes / MEGABYTE);
    // A read can hang, so it has a thread of its own, which ends once the receiver is dropped.
    let (sender, chunks) = mpsc::channel();
    let max_bytes = file.bytes as u64 + 1;
    std::thread::Builder::new()
        .spawn(move || {
            stream(request, max_bytes, &sender).or_else(|reason| sender.send(Err(reason)))
        })
        .map_err(|error| failed(&error.to_string()))?;
    let (mut bytes, mut last_chunk) = (Vec::with_capacity(file.bytes), Instant::now());
    loop {
        progress.check_cancelled()?;
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok(chunk) => {
                let before = bytes.len() / MEGABYTE;
                bytes.extend(chunk.map_err(|reason| failed(&reason))?);
                (before..bytes.len() / MEGABYTE).for_each(|_| progress.step());
                last_chunk = Instant::now();
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(_) if last_chunk.elapsed() < IDLE_TIMEOUT => {}
            Err(_) => return Err(failed(&format!("nothing came for {IDLE_TIMEOUT:?}"))),
        }
    }
    if sha256(&bytes) != file.sha256 {
        let size = match bytes.len() {
            got if got < file.bytes => format!(", and it has {got} of {} bytes", file.bytes),
            _ => String::new(),
        };
        return Err(failed(&format!("what came is not that file: its checksum is wrong{size}")));
    }
    Ok(bytes)
}

/// Sends the first `max_bytes` bytes of the response to `sender`, in chunks.
fn stream(
    request: RequestBuilder<WithoutBody>,
    max_bytes: u64,
    sender: &Sender<Chunk>,
) -> std::result::Result<(), String> {
    let response = request.call().map_err(|error| format!("no connection ({error})"))?;
    if !response.status().is_success() {
        return Err(format!("the server answered {}", response.status()));
    }
    let (mut body, mut buffer) =
        (response.into_body().into_reader().take(max_bytes), vec![0; CHUNK_BYTES]);
    loop {
        let read = body.read(&mut buffer).map_err(|error| format!("it broke off ({error})"))?;
        if read == 0 || sender.send(Ok(buffer[..read].into())).is_err() {
            return Ok(());
        }
    }
}
