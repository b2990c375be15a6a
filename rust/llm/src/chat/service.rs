//! The two kinds of endpoint, chat and embeddings. Each has its own route, variables and caps.

/// A kind of endpoint.
pub struct Service {
    /// What is appended to the base URL.
    pub(super) route: &'static str,
    pub(super) variables: Variables,
    pub(super) default_max_requests: u64,
    pub(super) default_max_tokens: u64,
    /// What to tell the user when a request exceeds the model's context.
    pub(super) advice_when_too_long: &'static str,
}

/// The names of the environment variables that configure an endpoint.
pub(super) struct Variables {
    pub url: &'static str,
    pub model: &'static str,
    pub key: &'static str,
    pub requests: &'static str,
    pub tokens: &'static str,
    pub timeout: &'static str,
    pub parallel: &'static str,
}

macro_rules! variables_with_prefix {
    ($prefix:literal) => {
        Variables {
            url: concat!($prefix, "_URL"),
            model: concat!($prefix, "_MODEL"),
            key: concat!($prefix, "_KEY"),
            requests: concat!($prefix, "_REQUESTS"),
            tokens: concat!($prefix, "_TOKENS"),
            timeout: concat!($prefix, "_TIMEOUT"),
            parallel: concat!($prefix, "_PARALLEL"),
        }
    };
}

/// An endpoint for chat completions.
pub const CHAT: Service = Service {
    route: "/chat/completions",
    variables: variables_with_prefix!("INTERESTING_LLM"),
    default_max_requests: 1_000,
    default_max_tokens: 2_000_000,
    advice_when_too_long: "Give the model a larger context, or lower INTERESTING_LLM_REPLY_TOKENS.",
};

/// An endpoint for sentence embeddings. The default caps are enough for all of Mathlib's statements.
pub const EMBEDDINGS: Service = Service {
    route: "/embeddings",
    variables: variables_with_prefix!("INTERESTING_EMBEDDINGS"),
    default_max_requests: 20_000,
    default_max_tokens: 50_000_000,
    advice_when_too_long: "Give the model a larger context.",
};
