//! Runs `#suggest_conjectures` in a worker, as it must when a language model takes part.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::chat::Client;
use crate::error::Result;
use crate::project::{Limits, Source, Workers, Workspace};
use crate::suggest::{Background, Contribution, Plan, Request};
use crate::watch::Watch;

#[derive(Deserialize)]
pub struct Search {
    /// The open file, up to the command.
    source: Source,
    seconds: u32,
    seed: u32,
    tests: u32,
}

impl Search {
    pub fn answer(
        &self,
        place: (&Path, &Workspace),
        background: Background,
        named: bool,
        watch: &dyn Watch,
    ) -> Result<Value> {
        let &Self { seconds, seed, tests, .. } = self;
        let client = Client::from_environment()?;
        let workers = Workers::new(place, self.source.clone(), Limits::alone(), watch);
        let plan = Plan::whole();
        let request = Request { background, named, seconds, seed, tests: Some(tests), plan };
        let helpers = (&workers, client.as_ref());
        Ok(json!(Contribution::ask(helpers, &request, watch)?.search(helpers, request, watch)?))
    }
}
