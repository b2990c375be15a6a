//! The client as the language model of a search.

use interesting_base::progress::Progress;
use interesting_search::language_model::{
    Attempt, Excerpt, Invention, LanguageModel, ModelResult, Task,
};

use crate::chat::client::Client;

impl LanguageModel for Client {
    fn max_parallel(&self) -> usize {
        self.parallel()
    }

    fn propose(
        &self,
        library: Excerpt,
        count: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Vec<String>> {
        self.propose(library, count, seed, progress)
    }

    fn prove(
        &self,
        task: &Task,
        failed: &[Attempt],
        progress: &dyn Progress,
    ) -> ModelResult<String> {
        self.prove(task, failed, progress)
    }

    fn invent(
        &self,
        topic: &str,
        library: Excerpt,
        seed: u64,
        progress: &dyn Progress,
    ) -> ModelResult<Invention> {
        self.invent(topic, library, seed, progress)
    }
}
