//! The hidden verb with which the editor asks a language model for conjectures.

use std::io::{self, Write};

use interesting_base::error::internal;
use interesting_base::progress::Progress;
use interesting_engine::model_proposals::{ProposalRequest, Update};
use interesting_llm::chat::Client;
use interesting_search::Proposals;

use crate::error::Result;
use crate::host::Host;
use crate::options::as_language_model;

/// Prints each update as a line of JSON, for the editor to read.
struct Updates;

impl Updates {
    /// Ends the process once the editor has gone, since nobody waits for the answer any more.
    fn send(&self, update: &Update) {
        if writeln!(io::stdout(), "{}", serde_json::json!(update)).is_err() {
            std::process::exit(1);
        }
    }
}

impl Progress for Updates {
    fn stage(&self, label: &str, _total: usize) {
        self.send(&Update::Stage(label.into()));
    }
}

fn propose(host: Host) -> Result<Proposals> {
    let line = io::stdin().lines().next().transpose()?.unwrap_or_default();
    let request: ProposalRequest = serde_json::from_str(&line).map_err(internal)?;
    let client = Client::from_environment()?;
    Ok(request.run(&host.installation()?, as_language_model(client.as_ref()), &Updates)?)
}

pub fn run(host: Host) {
    Updates.send(
        &propose(host).map_or_else(|error| Update::Error(error.to_string()), Update::Proposals),
    );
}
