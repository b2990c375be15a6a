//! One HTTP exchange, on a thread of its own so that the caller can walk away from it.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use interesting_base::progress::Progress;
use ureq::config::ConfigBuilder;
use ureq::http::HeaderMap;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use ureq::typestate::{AgentScope, WithBody};
use ureq::{Agent, Error, Proxy, RequestBuilder, Timeout};

use super::address::Address;
use super::settings::Settings;

/// How often a wait looks whether it was cancelled.
pub const POLL: Duration = Duration::from_millis(25);

const CONNECTING: Duration = Duration::from_secs(10);
const LARGEST_BODY: u64 = 4 << 20;

pub struct Response {
    pub status: u16,
    pub retry_after: Option<Duration>,
    pub body: String,
}

/// Why there is no response. A reason may hold a server's words.
pub enum Fault {
    /// The request never arrived.
    Unsent(String),
    /// The connection broke, perhaps after the model's work.
    Broken(String),
    /// Trying again would not help.
    Hopeless(String),
    TimedOut,
    TooLarge,
    Cancelled,
}

/// The authorities in the file that SSL_CERT_FILE names, or else Mozilla's.
fn roots() -> RootCerts {
    let pem = std::env::var_os("SSL_CERT_FILE").and_then(|path| std::fs::read(path).ok());
    let pem = pem.unwrap_or_default();
    let certificates = Vec::from_iter(parse_pem(&pem).filter_map(|item| match item {
        Ok(PemItem::Certificate(certificate)) => Some(certificate),
        _ => None,
    }));
    if certificates.is_empty() { RootCerts::WebPki } else { certificates.into() }
}

/// What all of our HTTP clients share.
pub fn config(address: &Address) -> ConfigBuilder<AgentScope> {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).root_certs(roots());
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(if address.loopback { None } else { Proxy::try_from_env() })
        .http_status_as_error(false)
        .timeout_connect(Some(CONNECTING))
        .user_agent(concat!("interesting/", env!("CARGO_PKG_VERSION")))
}

pub fn agent(settings: &Settings) -> Agent {
    config(&settings.address).max_redirects(0).timeout_global(Some(settings.timeout)).build().into()
}

pub fn post(
    agent: &Agent,
    settings: &Settings,
    body: String,
    progress: &dyn Progress,
) -> Result<Response, Fault> {
    let mut request = agent.post(&settings.address.url).content_type("application/json");
    if let Some(authorization) = &settings.authorization {
        request = request.header("Authorization", authorization);
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .name("chat".into())
        .spawn(move || drop(sender.send(exchange(request, body))))
        .map_err(|error| Fault::Unsent(error.to_string()))?;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(outcome) => return outcome.map_err(Fault::from),
            Err(_) if progress.cancelled() => return Err(Fault::Cancelled),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Fault::Hopeless("the HTTP client panicked".into()));
            }
        }
    }
}

fn exchange(request: RequestBuilder<WithBody>, body: String) -> Result<Response, Error> {
    receive(request.send(body)?)
}

/// Reads all of `response`, up to a limit.
pub fn receive(response: ureq::http::Response<ureq::Body>) -> Result<Response, Error> {
    let (head, mut body) = response.into_parts();
    let body = body.with_config().limit(LARGEST_BODY).read_to_vec();
    // An error's status says enough without its body.
    let body = if head.status.is_success() { body? } else { body.unwrap_or_default() };
    Ok(Response {
        status: head.status.as_u16(),
        retry_after: retry_after(&head.headers),
        body: String::from_utf8_lossy(&body).into_owned(),
    })
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok().map(str::trim);
    let date = |text| httpdate::parse_http_date(text).ok();
    let value = header("retry-after")?;
    if let Ok(seconds) = value.parse::<f64>() {
        return (seconds >= 0.0)
            .then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    // The server's clock may differ from ours.
    let now = header("date").and_then(date).unwrap_or_else(SystemTime::now);
    Some(date(value)?.duration_since(now).unwrap_or_default())
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        match error {
            Error::Timeout(Timeout::Connect | Timeout::Resolve)
            | Error::HostNotFound
            | Error::ConnectionFailed
            | Error::ConnectProxyFailed(_) => Self::Unsent(error.to_string()),
            Error::Timeout(_) => Self::TimedOut,
            Error::BodyExceedsLimit(_) => Self::TooLarge,
            Error::Protocol(_) => Self::Broken(error.to_string()),
            Error::Io(error) => match error.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                    Self::Broken(error.to_string())
                }
                // How rustls reports a bad certificate, or a server that speaks no TLS.
                ErrorKind::InvalidData => Self::Hopeless(format!("TLS failed: {error}")),
                _ => Self::Unsent(error.to_string()),
            },
            _ => Self::Hopeless(error.to_string()),
        }
    }
}
