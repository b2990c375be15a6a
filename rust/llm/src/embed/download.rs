//! Fetches one file with a known checksum from Hugging Face into memory, so no half file is left.

use std::io::Read;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use interesting_base::progress::Progress;

use crate::chat::address::Address;
use crate::chat::secrets::Secrets;
use crate::chat::transport::{self, POLL};
use crate::error::{Error, Result};

const HUB: &str = "HF_ENDPOINT";
const USUAL_HUB: &str = "https://huggingface.co";

/// How long the server may stay silent.
const PATIENCE: Duration = Duration::from_secs(60);

const MEGABYTE: usize = 1_000_000;

/// A file whose content is known.
pub struct Pinned {
    pub path: &'static str,
    pub bytes: usize,
    pub sha256: &'static str,
}

/// The next bytes, or why there are none.
type Piece = std::result::Result<Vec<u8>, String>;

pub fn sha256(bytes: &[u8]) -> String {
    let digest = ring::digest::digest(&ring::digest::SHA256, bytes);
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn fetch(repository: &str, file: &Pinned, progress: &dyn Progress) -> Result<Vec<u8>> {
    let hub = std::env::var(HUB).ok().filter(|hub| !hub.trim().is_empty());
    let route = format!("/{repository}/resolve/main/{}", file.path);
    let mut secrets = Secrets::default();
    let address = Address::parse(hub.as_deref().map_or(USUAL_HUB, str::trim), &route, &mut secrets)
        .map_err(|_| Error::Setting {
            variable: HUB,
            problem: format!("is not a URL such as {USUAL_HUB}"),
        })?;
    let origin = address.origin.clone();
    let failed = |reason: &str| Error::Download {
        name: format!("{repository}/{}", file.path),
        origin: origin.clone(),
        reason: secrets.quote(reason),
    };
    progress.stage("Downloading the embedder, in MB", file.bytes / MEGABYTE);
    // A read can hang, so it has a thread of its own, which ends when nobody listens.
    let (sender, pieces) = mpsc::channel();
    let most = file.bytes as u64 + 1;
    std::thread::Builder::new()
        .spawn(move || stream(&address, most, &sender).or_else(|reason| sender.send(Err(reason))))
        .map_err(|error| failed(&error.to_string()))?;
    let (mut bytes, mut heard) = (Vec::with_capacity(file.bytes), Instant::now());
    loop {
        progress.check_cancelled()?;
        match pieces.recv_timeout(POLL) {
            Ok(piece) => {
                let before = bytes.len() / MEGABYTE;
                bytes.extend(piece.map_err(|reason| failed(&reason))?);
                (before..bytes.len() / MEGABYTE).for_each(|_| progress.step());
                heard = Instant::now();
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(_) if heard.elapsed() < PATIENCE => {}
            Err(_) => return Err(failed(&format!("nothing came for {PATIENCE:?}"))),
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

fn stream(address: &Address, most: u64, to: &Sender<Piece>) -> std::result::Result<(), String> {
    let agent = ureq::Agent::from(transport::config(address).build());
    let mut request = agent.get(&address.url);
    if let Some(login) = address.login.as_ref().filter(|_| address.encrypted || address.loopback) {
        request = request.header("Authorization", login);
    }
    let response = request.call().map_err(|error| format!("no connection ({error})"))?;
    if !response.status().is_success() {
        return Err(format!("the server answered {}", response.status()));
    }
    let (mut body, mut buffer) = (response.into_body().into_reader().take(most), vec![0; 1 << 16]);
    loop {
        let read = body.read(&mut buffer).map_err(|error| format!("it broke off ({error})"))?;
        if read == 0 || to.send(Ok(buffer[..read].into())).is_err() {
            return Ok(());
        }
    }
}
