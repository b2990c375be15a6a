//! The JSON of an embeddings request and its response.

use interesting_base::progress::Progress;
use interesting_search::language_model::{ModelError, ModelResult};
use serde::Deserialize;
use serde_json::{Value, json};

use super::budget::Reservation;
use super::client::Client;
use super::completion::BYTES_PER_TOKEN;
use super::failures::Retry;

/// How many special tokens a tokenizer may put around a text.
const SPECIAL_TOKENS: usize = 2;

#[derive(Deserialize)]
struct ResponseBody {
    data: Vec<Embedding>,
    #[serde(default)]
    usage: Value,
}

#[derive(Deserialize)]
struct Embedding {
    index: Option<usize>,
    embedding: Vec<f32>,
}

impl Client {
    /// The model and the server, as `MODEL at ORIGIN`. Stored embeddings are keyed by this text, so
    /// its form must not change.
    pub fn identity(&self) -> String {
        format!("{} at {}", self.model(), self.settings.endpoint.origin)
    }

    /// The embedding of each of `texts`, in their order, from one request.
    pub fn embeddings(
        &self,
        texts: &[&str],
        progress: &dyn Progress,
    ) -> ModelResult<Vec<Vec<f32>>> {
        let body = json!({ "model": self.model(), "input": texts });
        let bytes: usize = texts.iter().map(|text| text.len() + SPECIAL_TOKENS).sum();
        let unusable = |problem| {
            Retry::Never(ModelError::Unusable(format!("the endpoint's response {problem}.")))
        };
        let attempt = |reservation: &mut Reservation| {
            let response = self.post(&body, reservation, progress)?;
            if !response.is_success() {
                return Err(Retry::after_status(&response, &self.settings));
            }
            let ResponseBody { mut data, usage } =
                serde_json::from_str(&response.body).map_err(|_| {
                    let detail = self.settings.endpoint.secrets.quote(&response.error_message());
                    unusable(format!("is no list of embeddings: {detail}"))
                })?;
            let reported = usage["prompt_tokens"].as_u64().filter(|&tokens| tokens > 0);
            reservation.used.prompt_tokens =
                reported.unwrap_or(bytes.div_ceil(BYTES_PER_TOKEN) as u64);
            // Some servers leave out the index 0, and some all of them.
            data.sort_by_key(|item| item.index);
            let is_in_order =
                |(item, position): (&Embedding, _)| item.index.is_none_or(|i| i == position);
            if data.len() != texts.len() || !data.iter().zip(0..).all(is_in_order) {
                return Err(unusable(format!(
                    "has not one vector for each of {} texts",
                    texts.len()
                )));
            }
            Ok(data.into_iter().map(|item| item.embedding).collect())
        };
        Ok(self.with_retries(bytes as u64, progress, attempt)?.0)
    }
}
