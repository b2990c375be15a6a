//! What all tools have in common: a description for the agent, checked arguments, and a deadline.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::ToolAnnotations;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::resources::Resources;
use crate::answer::Answer;
use crate::call::Call;
use crate::error::{Error, Result};

/// The latest deadline, in seconds.
const MAX_SECONDS: f64 = 3600.0;

/// The most rows that a call may ask for.
const MAX_ROWS: usize = 100;

/// How many rows an answer has, unless the call says.
const DEFAULT_ROWS: usize = 10;

/// The arguments of one tool. Their documentation is what the agent reads.
pub trait Arguments: DeserializeOwned + JsonSchema {
    /// The tool's name.
    const NAME: &str;
    /// What the tool does, and when to use it.
    const DESCRIPTION: &str;
    /// The default deadline. Clients commonly give up on a call after a minute.
    const SECONDS: u32 = 25;

    /// Does the work.
    fn run(self, resources: &Resources, call: &Call) -> Result<Answer>;
}

/// A tool, as the server calls it.
pub struct Tool {
    /// What the client is told of the tool.
    pub description: rmcp::model::Tool,
    /// Reads the arguments, and does the work.
    pub run: fn(Map<String, Value>, &Resources, &Call) -> Result<Answer>,
    default_seconds: u32,
}

impl Tool {
    /// The tool whose arguments are an `A`.
    pub fn of<A: Arguments>() -> Self {
        let schema = SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<A>();
        let mut schema = schema.as_object().cloned().unwrap_or_default();
        schema.retain(|key, _| ["type", "properties", "required"].contains(&&**key));
        schema["properties"]["seconds"] = json!({
            "type": "number",
            "default": A::SECONDS,
            "description": "The deadline. Then the answer has what is known, and `partial` is true."
        });
        let annotations = ToolAnnotations::new().read_only(true).open_world(false);
        Self {
            description: rmcp::model::Tool::new(A::NAME, A::DESCRIPTION, Arc::new(schema))
                .with_annotations(annotations),
            run: |arguments, resources, call| {
                let arguments = serde_json::from_value::<A>(arguments.into());
                arguments
                    .map_err(|error| Error::Arguments(format!("{error}.")))?
                    .run(resources, call)
            },
            default_seconds: A::SECONDS,
        }
    }

    /// The time that a call with `arguments` has. Fails if the tool does not know one of them.
    pub fn check(&self, arguments: &Map<String, Value>) -> Result<Duration> {
        let known = self.description.input_schema["properties"].as_object();
        let known = Vec::from_iter(known.into_iter().flat_map(Map::keys).map(String::as_str));
        if let Some(unknown) = arguments.keys().find(|key| !known.contains(&key.as_str())) {
            let known = known.join(", ");
            return Err(Error::Arguments(format!(
                "`{unknown}` is no argument. There are: {known}."
            )));
        }
        let given = arguments.get("seconds").filter(|seconds| !seconds.is_null());
        let seconds = given.map_or(Some(self.default_seconds.into()), Value::as_f64);
        let seconds = seconds.filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS);
        seconds.map(Duration::from_secs_f64).ok_or_else(|| {
            Error::Arguments(format!("`seconds` must be a number above 0, up to {MAX_SECONDS}."))
        })
    }
}

/// How many rows a call with the argument `top` gets.
pub fn rows(top: Option<usize>) -> Result<usize> {
    Some(top.unwrap_or(DEFAULT_ROWS))
        .filter(|rows| (1..=MAX_ROWS).contains(rows))
        .ok_or_else(|| Error::Arguments(format!("`top` must be from 1 to {MAX_ROWS}.")))
}
