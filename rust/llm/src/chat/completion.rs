//! The JSON of a chat completion: the request in the endpoint's dialect, and its response.

use serde_json::{Value, json};

use super::Usage;
use super::reply::{self, Reply};
use super::settings::{REPLY_TOKENS, Settings};

/// What a chat template may add to a prompt.
const TEMPLATE_TOKENS: u64 = 256;

/// Lean's symbols take more tokens than prose does.
pub const BYTES_PER_TOKEN: usize = 3;

pub struct Request {
    pub prompt: String,
    pub temperature: f64,
    pub seed: Option<u64>,
}

/// The parameters that the endpoint has refused.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    max_tokens: bool,
    temperature: bool,
    seed: bool,
}

impl Dialect {
    /// Learns from the `complaint` about a request in the dialect `sent`, and tells whether another
    /// try would differ. OpenAI's reasoning models refuse `max_tokens` and `temperature`; Mistral
    /// and Gemini have refused `seed`.
    pub fn adapt(&mut self, sent: Self, request: &Request, complaint: &str) -> bool {
        let complaint = complaint.to_lowercase();
        let words: Vec<_> = complaint.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let names = |word| words.contains(&word);
        // A complaint about its value is no reason to rename the limit.
        let unknown = complaint.contains("not supported")
            || ["unsupported", "unknown", "unrecognized", "extra_forbidden"].into_iter().any(names);
        let max_tokens = !sent.max_tokens && unknown && names("max_tokens");
        let temperature = !sent.temperature && names("temperature");
        let seed = !sent.seed && request.seed.is_some() && names("seed");
        self.max_tokens |= max_tokens;
        self.temperature |= temperature;
        self.seed |= seed;
        max_tokens || temperature || seed
    }
}

impl Request {
    /// A question that should get the same answer each time.
    pub fn exact(prompt: String) -> Self {
        Self { prompt, temperature: 0.0, seed: None }
    }

    /// No token is shorter than a byte.
    pub fn most_tokens(&self, settings: &Settings) -> u64 {
        self.prompt.len() as u64 + TEMPLATE_TOKENS + settings.reply_tokens
    }

    pub fn body(&self, settings: &Settings, refused: Dialect) -> String {
        // Some chat templates have no system role.
        let messages = [json!({ "role": "user", "content": self.prompt })];
        let mut body = json!({ "model": settings.model, "messages": messages, "stream": false });
        let limit = if refused.max_tokens { "max_completion_tokens" } else { "max_tokens" };
        body[limit] = settings.reply_tokens.into();
        if !refused.temperature {
            body["temperature"] = self.temperature.into();
        }
        if let Some(seed) = self.seed.filter(|_| !refused.seed) {
            // Servers differ in how wide a seed may be.
            body["seed"] = (seed % i32::MAX as u64).into();
        }
        body.to_string()
    }

    /// What the response `body` cost, and the model's reply in it.
    pub fn read(&self, body: &str, settings: &Settings) -> (Usage, Result<Reply, String>) {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let choice = &json["choices"][0];
        let message = &choice["message"];
        let content = text(&message["content"]);
        let thoughts =
            text(&message["reasoning_content"]).len().max(text(&message["reasoning"]).len());
        let written = if json.is_null() { body.len() } else { content.len() + thoughts };
        let estimate = |bytes: usize| bytes.div_ceil(BYTES_PER_TOKEN) as u64;
        let reported = |field| json["usage"][field].as_u64().filter(|&tokens| tokens > 0);
        let prompt_tokens = reported("prompt_tokens");
        // Some servers count a model's reasoning only in the total.
        let rest = reported("total_tokens")
            .zip(prompt_tokens)
            .and_then(|(all, read)| all.checked_sub(read));
        let usage = Usage {
            prompt_tokens: prompt_tokens.unwrap_or(estimate(self.prompt.len())),
            completion_tokens: (reported("completion_tokens").max(rest))
                .unwrap_or(estimate(written).min(settings.reply_tokens)),
            ..Usage::default()
        };
        if !message.is_object() {
            let words = settings.secrets.quote(&complaint(body));
            let words = if words.is_empty() { "it is empty" } else { &words };
            return (
                usage,
                Err(format!("the endpoint's response is no chat completion: {words}.")),
            );
        }
        let text = settings.secrets.hide(reply::without_thoughts(&content));
        (usage, Ok(Reply { text, cut: choice["finish_reason"] == "length" }))
    }
}

/// Why `reply` is no answer, given that it `lacks` something.
pub fn unusable(reply: &Reply, lacks: &str) -> String {
    let problem = if reply.text.trim().is_empty() { "is empty" } else { lacks };
    let cut = format!(" It was cut short by the model's context, or by {REPLY_TOKENS}.");
    format!("the model's reply {problem}.{}", if reply.cut { &cut } else { "" })
}

/// The message in an error's `body`, or else all of it.
pub fn complaint(body: &str) -> String {
    let Ok(json) = serde_json::from_str::<Value>(body) else { return body.to_owned() };
    let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail"];
    let message = places.into_iter().find_map(|place| json.pointer(place)?.as_str());
    message.map_or_else(|| json.to_string(), str::to_owned)
}

/// Content is a string, a list of parts, or null.
fn text(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => content.as_str().unwrap_or_default().to_owned(),
    }
}
