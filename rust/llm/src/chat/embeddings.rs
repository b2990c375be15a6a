//! The JSON of an embeddings request and its response.

use interesting_base::progress::Progress;
use interesting_search::language_model::{ModelError, ModelResult};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Client;
use super::budget::Ticket;
use super::completion::{BYTES_PER_TOKEN, complaint};
use super::refusal::Setback;

/// The marks that a tokenizer may put around a text.
const MARKS: usize = 2;

#[derive(Deserialize)]
struct Embeddings {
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
    /// The server and the model, without a credential.
    pub fn identity(&self) -> String {
        format!("{} at {}", self.model(), self.settings.address.origin)
    }

    /// A vector for each of `texts`, in their order, from one request.
    pub fn embeddings(
        &self,
        texts: &[&str],
        progress: &dyn Progress,
    ) -> ModelResult<Vec<Vec<f32>>> {
        let body = json!({ "model": self.model(), "input": texts }).to_string();
        let bytes: usize = texts.iter().map(|text| text.len() + MARKS).sum();
        let unusable = |problem| {
            Setback::Final(ModelError::Unusable(format!("the endpoint's response {problem}.")))
        };
        let attempt = |ticket: &mut Ticket| {
            let response = self.post(body.clone(), ticket, progress)?;
            if !(200..300).contains(&response.status) {
                return Err(Setback::of_status(&response, &self.settings));
            }
            let Embeddings { mut data, usage } =
                serde_json::from_str(&response.body).map_err(|_| {
                    let words = self.settings.secrets.quote(&complaint(&response.body));
                    unusable(format!("is no list of embeddings: {words}"))
                })?;
            let reported = usage["prompt_tokens"].as_u64().filter(|&tokens| tokens > 0);
            ticket.used.prompt_tokens = reported.unwrap_or(bytes.div_ceil(BYTES_PER_TOKEN) as u64);
            // Some servers leave out the index 0, and some all of them.
            data.sort_by_key(|item| item.index);
            let in_place = |(item, place): (&Embedding, _)| item.index.is_none_or(|i| i == place);
            if data.len() != texts.len() || !data.iter().zip(0..).all(in_place) {
                return Err(unusable(format!(
                    "has not one vector for each of {} texts",
                    texts.len()
                )));
            }
            Ok(data.into_iter().map(|item| item.embedding).collect())
        };
        Ok(self.persist(bytes as u64, progress, attempt)?.0)
    }
}
