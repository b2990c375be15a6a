//! The kinds of endpoint: each has its own route, variables and usual caps.

/// A kind of endpoint, and the names of the variables that set it up.
pub struct Service {
    pub(super) route: &'static str,
    pub(super) url: &'static str,
    pub(super) model: &'static str,
    pub(super) key: &'static str,
    pub(super) requests: &'static str,
    pub(super) tokens: &'static str,
    pub(super) timeout: &'static str,
    pub(super) parallel: &'static str,
    pub(super) usual_requests: u64,
    pub(super) usual_tokens: u64,
    pub(super) when_too_long: &'static str,
}

macro_rules! service {
    ($prefix:literal, $($field:ident: $value:expr,)*) => {
        Service {
            url: concat!($prefix, "_URL"),
            model: concat!($prefix, "_MODEL"),
            key: concat!($prefix, "_KEY"),
            requests: concat!($prefix, "_REQUESTS"),
            tokens: concat!($prefix, "_TOKENS"),
            timeout: concat!($prefix, "_TIMEOUT"),
            parallel: concat!($prefix, "_PARALLEL"),
            $($field: $value),*
        }
    };
}

pub const CHAT: Service = service!(
    "INTERESTING_LLM",
    route: "/chat/completions",
    usual_requests: 1_000,
    usual_tokens: 2_000_000,
    when_too_long: "Give the model a larger context, or lower INTERESTING_LLM_REPLY_TOKENS.",
);

/// Sentence embeddings. The usual caps have room for all of Mathlib's statements.
pub const EMBEDDINGS: Service = service!(
    "INTERESTING_EMBEDDINGS",
    route: "/embeddings",
    usual_requests: 20_000,
    usual_tokens: 50_000_000,
    when_too_long: "Give the model a larger context.",
);
