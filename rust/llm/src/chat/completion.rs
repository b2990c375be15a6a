//! The JSON of a chat completion: the request in the endpoint's dialect, and its response.

use interesting_search::language_model::{ModelError, ModelResult};
use serde_json::{Value, json};

use super::budget::Usage;
use super::settings::{REPLY_TOKENS_VARIABLE, Settings};
use crate::http::Response;

/// The most tokens that a chat template is assumed to add to a prompt.
const TEMPLATE_TOKENS: u64 = 256;

/// For estimating tokens that a server does not report. Lean takes more tokens than prose does.
pub const BYTES_PER_TOKEN: usize = 3;

/// How many tokens a reply may take, unless the user has set that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplyLength {
    /// A few statements, or a verdict.
    Short,
    /// A proof, which a prover model reasons about at length.
    Long,
}

/// The tokens of a short reply.
const SHORT_REPLY_TOKENS: u64 = 4_096;

/// The tokens of a long reply: the most that the makers of prover models advise.
const LONG_REPLY_TOKENS: u64 = 32_768;

/// A long reply may take the cap on tokens divided by this, so that a small cap still allows some.
const LONG_REPLIES_PER_CAP: u64 = 16;

/// By how many tokens the part of a prompt that Ollama keeps may differ from a power of two.
const CUT_PROMPT_SLACK: u64 = 4;

/// The fewest tokens that a server is assumed to cut a prompt to.
const MIN_CUT_PROMPT_TOKENS: u64 = 1_024;

/// A prompt, and how to sample the reply.
pub struct Request {
    pub prompt: String,
    pub temperature: f64,
    pub seed: Option<u64>,
    pub reply: ReplyLength,
}

/// What a model has written.
pub struct Reply {
    /// The text, without the model's reasoning and without credentials.
    pub text: String,
    /// Whether the model ran out of tokens.
    pub is_truncated: bool,
}

/// Which parameters the endpoint has rejected. Later requests do without them.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    rejects_max_tokens: bool,
    rejects_temperature: bool,
    rejects_seed: bool,
    /// How often the length of a long reply has been halved, to fit the model's context.
    halvings: u32,
}

impl Dialect {
    /// Records the parameters that `error` rejects, for a request that was in the dialect `sent`.
    /// Returns whether another try would differ. OpenAI's reasoning models reject `max_tokens` and
    /// `temperature`; Mistral and Gemini have rejected `seed`.
    pub fn adapt(
        &mut self,
        sent: Self,
        request: &Request,
        settings: &Settings,
        error: &str,
    ) -> bool {
        let error = error.to_lowercase();
        let words: Vec<_> = error.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mentions = |word| words.contains(&word);
        // An error about the value of `max_tokens` is no reason to rename it.
        let is_unknown = error.contains("not supported")
            || ["unsupported", "unknown", "unrecognized", "extra_forbidden"]
                .into_iter()
                .any(mentions);
        let max_tokens = !sent.rejects_max_tokens && is_unknown && mentions("max_tokens");
        let temperature = !sent.rejects_temperature && mentions("temperature");
        let seed = !sent.rejects_seed && request.seed.is_some() && mentions("seed");
        self.rejects_max_tokens |= max_tokens;
        self.rejects_temperature |= temperature;
        self.rejects_seed |= seed;
        let is_too_long = !is_unknown
            && ["max_tokens", "max_completion_tokens", "context"].into_iter().any(mentions)
            && settings.max_reply_tokens.is_none()
            && request.reply_tokens(settings, sent) > SHORT_REPLY_TOKENS;
        self.halvings = self.halvings.max(sent.halvings + u32::from(is_too_long));
        max_tokens || temperature || seed || is_too_long
    }
}

impl Request {
    /// A request at temperature 0, which should get the same reply each time.
    pub fn deterministic(prompt: String) -> Self {
        Self::sampled(prompt, 0.0, None)
    }

    /// A request for a short reply.
    pub fn sampled(prompt: String, temperature: f64, seed: Option<u64>) -> Self {
        Self { prompt, temperature, seed, reply: ReplyLength::Short }
    }

    /// The most tokens in the reply.
    fn reply_tokens(&self, settings: &Settings, dialect: Dialect) -> u64 {
        let long = LONG_REPLY_TOKENS.min(settings.max_tokens / LONG_REPLIES_PER_CAP);
        settings.max_reply_tokens.unwrap_or(match self.reply {
            ReplyLength::Short => SHORT_REPLY_TOKENS,
            ReplyLength::Long => (long >> dialect.halvings).max(SHORT_REPLY_TOKENS),
        })
    }

    /// Whether a server that has read `tokens` of the prompt has dropped the rest. Ollama does so
    /// without a word, and keeps its context's size or half of that.
    fn was_cut_to(&self, tokens: u64) -> bool {
        let power = tokens.saturating_add(CUT_PROMPT_SLACK).ilog2();
        1 << power >= MIN_CUT_PROMPT_TOKENS
            && tokens.abs_diff(1 << power) <= CUT_PROMPT_SLACK
            && (self.prompt.len() / BYTES_PER_TOKEN) as u64 > tokens
    }

    /// The most tokens that the request can cost: one for each byte of the prompt, and a full
    /// reply.
    pub fn worst_case_tokens(&self, settings: &Settings) -> u64 {
        self.prompt.len() as u64 + TEMPLATE_TOKENS + self.reply_tokens(settings, Dialect::default())
    }

    /// The request's JSON, without the parameters that `dialect` rejects.
    pub fn body(&self, settings: &Settings, dialect: Dialect) -> Value {
        // Some chat templates have no system role.
        let messages = [json!({ "role": "user", "content": self.prompt })];
        let mut body = json!({ "model": settings.model, "messages": messages, "stream": false });
        let limit = if dialect.rejects_max_tokens { "max_completion_tokens" } else { "max_tokens" };
        body[limit] = self.reply_tokens(settings, dialect).into();
        if !dialect.rejects_temperature {
            body["temperature"] = self.temperature.into();
        }
        if let Some(seed) = self.seed.filter(|_| !dialect.rejects_seed) {
            // Servers differ in how wide a seed may be.
            body["seed"] = (seed % i32::MAX as u64).into();
        }
        body
    }

    /// The tokens that `response` has cost, and the model's reply in it.
    pub fn read_response(
        &self,
        response: &Response,
        settings: &Settings,
    ) -> (Usage, ModelResult<Reply>) {
        let body = &response.body;
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let choice = &json["choices"][0];
        let message = &choice["message"];
        let content = content_text(&message["content"]);
        let reasoning_bytes = content_text(&message["reasoning_content"])
            .len()
            .max(content_text(&message["reasoning"]).len());
        let reply_bytes = if json.is_null() { body.len() } else { content.len() + reasoning_bytes };
        let estimate = |bytes: usize| bytes.div_ceil(BYTES_PER_TOKEN) as u64;
        let reported = |field| json["usage"][field].as_u64().filter(|&tokens| tokens > 0);
        let prompt_tokens = reported("prompt_tokens");
        // Some servers count a model's reasoning only in the total.
        let total_minus_prompt = reported("total_tokens")
            .zip(prompt_tokens)
            .and_then(|(all, read)| all.checked_sub(read));
        let usage = Usage {
            prompt_tokens: prompt_tokens.unwrap_or(estimate(self.prompt.len())),
            completion_tokens: (reported("completion_tokens").max(total_minus_prompt)).unwrap_or(
                estimate(reply_bytes).min(self.reply_tokens(settings, Dialect::default())),
            ),
            ..Usage::default()
        };
        let secrets = &settings.endpoint.secrets;
        if !message.is_object() {
            let detail = secrets.quote(&response.error_message());
            let detail = if detail.is_empty() { "it is empty" } else { &detail };
            let reason = format!("the endpoint's response is no chat completion: {detail}.");
            return (usage, Err(ModelError::Unusable(reason)));
        }
        if let Some(tokens) = prompt_tokens.filter(|&tokens| self.was_cut_to(tokens)) {
            let reason = format!(
                "the endpoint has read only {tokens} tokens of a longer prompt. Give the model a \
                 larger context: for Ollama, set OLLAMA_CONTEXT_LENGTH."
            );
            return (usage, Err(ModelError::Unusable(reason)));
        }
        let text = secrets.hide(without_reasoning(&content));
        (usage, Ok(Reply { text, is_truncated: choice["finish_reason"] == "length" }))
    }
}

impl Reply {
    /// The error for a reply that holds no answer. `problem` continues "the model's reply …".
    pub fn unusable(&self, problem: &str) -> ModelError {
        let problem = if self.text.trim().is_empty() { "is empty" } else { problem };
        let mut reason = format!("the model's reply {problem}.");
        if self.is_truncated {
            reason += &format!(
                " It was cut short by the model's context, or by {REPLY_TOKENS_VARIABLE}."
            );
        }
        ModelError::Unusable(reason)
    }
}

/// `text` without the `<think>` block. The opening tag may have been part of the chat template.
fn without_reasoning(text: &str) -> &str {
    let after = text.rsplit_once("</think>").map_or(text, |(_, after)| after);
    after.split_once("<think>").map_or(after, |(before, _)| before)
}

/// The text of a message's `content`, which is a string, a list of parts, or null.
fn content_text(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => content.as_str().unwrap_or_default().to_owned(),
    }
}
