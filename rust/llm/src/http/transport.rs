//! Sends one HTTP request. It runs on a thread of its own, so that the caller can be cancelled.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use interesting_base::progress::Progress;
use serde_json::Value;
use ureq::config::ConfigBuilder;
use ureq::http::{self, HeaderMap};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, Body, Error, Proxy, RequestBuilder, Timeout};

use super::certificates::trusted_roots;
use super::endpoint::Endpoint;

/// How often a waiting thread checks whether it was cancelled.
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: u64 = 4 << 20;
const BAD_GATEWAY: u16 = 502;

/// A header that carries a credential.
#[derive(Clone)]
pub struct Header {
    /// The header's name.
    pub name: &'static str,
    /// The header's value.
    pub value: String,
}

/// A server's response, with any status.
pub struct Response {
    /// The HTTP status code.
    pub status: u16,
    /// The pause that the `Retry-After` header asks for.
    pub retry_after: Option<Duration>,
    /// The whole body. It may echo a credential.
    pub body: String,
}

/// Why a request has no response. The text of a variant may echo a credential.
pub enum TransportError {
    /// The request did not reach the server.
    NotSent(String),
    /// The connection broke, perhaps after the server had done the work.
    Interrupted(String),
    /// Another try would fail too, as with a bad certificate.
    Permanent(String),
    /// The server did not answer in time.
    TimedOut,
    /// The response's body is over 4 MiB.
    TooLarge,
    /// The caller has cancelled the request.
    Cancelled,
}

/// Sends requests to one endpoint. It follows no redirect, which could take a credential elsewhere.
pub struct Transport {
    agent: Agent,
    credential: Option<Header>,
}

/// The settings of every HTTP client: certificates, the proxy, and the user agent.
pub fn agent_config(endpoint: &Endpoint) -> crate::error::Result<ConfigBuilder<AgentScope>> {
    let roots = match trusted_roots() {
        // A bad `SSL_CERT_FILE` is no reason to refuse plain http.
        Err(_) if !endpoint.is_https => RootCerts::WebPki,
        roots => roots?,
    };
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto).root_certs(roots);
    Ok(Agent::config_builder()
        .tls_config(tls.build())
        .proxy(if endpoint.is_loopback { None } else { Proxy::try_from_env() })
        .http_status_as_error(false)
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .user_agent(concat!("interesting/", env!("CARGO_PKG_VERSION"))))
}

impl Transport {
    /// Prepares requests that carry `credential` and may each take `timeout`. This sends nothing. It
    /// fails if the endpoint uses https and `SSL_CERT_FILE` names no file of certificates.
    pub fn new(
        endpoint: &Endpoint,
        credential: Option<Header>,
        timeout: Duration,
    ) -> crate::error::Result<Self> {
        let config = agent_config(endpoint)?.max_redirects(0).timeout_global(Some(timeout));
        Ok(Self { agent: config.build().into(), credential })
    }

    /// Sends a GET request to `url`, which must be at the endpoint.
    pub fn get(&self, url: &str, progress: &dyn Progress) -> Result<Response, TransportError> {
        let request = self.authorize(self.agent.get(url));
        send_cancellably(|| request.call(), progress)
    }

    /// Sends `body` in a POST request to `url`, which must be at the endpoint.
    pub fn post(
        &self,
        url: &str,
        body: &Value,
        progress: &dyn Progress,
    ) -> Result<Response, TransportError> {
        let request = self.authorize(self.agent.post(url).content_type("application/json"));
        let body = body.to_string();
        send_cancellably(|| request.send(body), progress)
    }

    fn authorize<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.credential {
            Some(Header { name, value }) => request.header(*name, value),
            None => request,
        }
    }
}

impl Response {
    /// Whether the status is 2xx.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// This response, with the status of the error in its body, if it reports one despite a 2xx.
    /// A gateway sends its status before the model behind it fails.
    pub fn with_inner_status(self) -> Self {
        let json: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let mut errors = ["/error", "/choices/0/error"].into_iter().flat_map(|at| json.pointer(at));
        let is_error = |error: &&Value| {
            error.is_object() || error.as_str().is_some_and(|text| !text.is_empty())
        };
        let Some(error) = errors.find(is_error).filter(|_| self.is_success()) else { return self };
        let code = error["code"].as_u64().filter(|code| (400..600).contains(code));
        Self { status: code.map_or(BAD_GATEWAY, |code| code as u16), ..self }
    }

    /// The error message in a JSON body, or else the whole body. It may echo a credential.
    pub fn error_message(&self) -> String {
        let Ok(json) = serde_json::from_str::<Value>(&self.body) else { return self.body.clone() };
        let pointers = [
            "/error/message",
            "/0/error/message",
            "/choices/0/error/message",
            "/error",
            "/message",
            "/detail",
        ];
        let message = pointers.into_iter().find_map(|pointer| json.pointer(pointer)?.as_str());
        message.map_or_else(|| json.to_string(), str::to_owned)
    }

    fn read(response: http::Response<Body>) -> Result<Self, Error> {
        let (head, mut body) = response.into_parts();
        let body = body.with_config().limit(MAX_BODY_BYTES).read_to_vec();
        // An error status is of use even without its body.
        let body = if head.status.is_success() { body? } else { body.unwrap_or_default() };
        Ok(Self {
            status: head.status.as_u16(),
            retry_after: retry_after(&head.headers),
            body: String::from_utf8_lossy(&body).into_owned(),
        })
    }
}

/// Runs `send` on a new thread. If `progress` cancels, that thread is left to finish or time out.
fn send_cancellably(
    send: impl FnOnce() -> Result<http::Response<Body>, Error> + Send + 'static,
    progress: &dyn Progress,
) -> Result<Response, TransportError> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .name("http".into())
        .spawn(move || drop(sender.send(send().and_then(Response::read))))
        .map_err(|error| TransportError::NotSent(error.to_string()))?;
    loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(outcome) => return outcome.map_err(TransportError::from),
            Err(_) if progress.cancelled() => return Err(TransportError::Cancelled),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(TransportError::Permanent("the HTTP client panicked".into()));
            }
        }
    }
}

/// The pause that `Retry-After` asks for, in seconds or until a date.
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

impl From<Error> for TransportError {
    fn from(error: Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        match error {
            Error::Timeout(Timeout::Connect | Timeout::Resolve)
            | Error::HostNotFound
            | Error::ConnectionFailed
            | Error::ConnectProxyFailed(_) => Self::NotSent(error.to_string()),
            Error::Timeout(_) => Self::TimedOut,
            Error::BodyExceedsLimit(_) => Self::TooLarge,
            Error::Protocol(_) => Self::Interrupted(error.to_string()),
            Error::Io(error) => match error.kind() {
                BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                    Self::Interrupted(error.to_string())
                }
                // How rustls reports a bad certificate, or a server that speaks no TLS.
                ErrorKind::InvalidData => Self::Permanent(format!("TLS failed: {error}")),
                _ => Self::NotSent(error.to_string()),
            },
            _ => Self::Permanent(error.to_string()),
        }
    }
}
