//! What all HTTP clients share: URLs and keys, certificates, cancellable requests, and retries.

mod certificates;
mod endpoint;
mod retry;
mod secrets;
mod transport;

pub use endpoint::{Endpoint, KeyVariables};
pub use retry::{Failure, MAX_PAUSE, retry};
pub use secrets::Secrets;
pub use transport::{Header, Response, Transport, TransportError};
pub(crate) use transport::{POLL_INTERVAL, agent_config};
