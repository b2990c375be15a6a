//! `interesting-predict`, which runs the model of proof lengths for the editor.
//!
//! It prints the protocol's version, and reads lines of JSON: a `ModelChoice`, and then lists of
//! cases. It answers each with a line of `{"Ok": …}` or `{"Err": message}`, and ends when its input
//! does. The protocol is internal.

use std::fmt::Display;
use std::io::{self, Write};

use interesting_base::progress::NoProgress;
use interesting_inference::model::Model;
use interesting_inference::onnx::release_environment;
use interesting_predict::estimator::{Estimator, ModelChoice, ModelInfo, protocol_version};
use interesting_predict::features::Case;
use serde::Serialize;

fn reply(answer: Result<impl Serialize, impl Display>) -> io::Result<()> {
    let line = serde_json::to_string(&answer.map_err(|error| error.to_string()))?;
    writeln!(io::stdout(), "{line}")
}

fn serve() -> io::Result<()> {
    writeln!(io::stdout(), "{}", protocol_version())?;
    let mut lines = io::stdin().lines();
    let ModelChoice { folder, provider, calibrations } =
        serde_json::from_str(&lines.next().transpose()?.unwrap_or_default())?;
    let model = Model::open(folder.as_deref(), provider);
    let model = model.map(|model| model.calibrated(calibrations.as_deref()));
    let info = |model: &Model| ModelInfo {
        provider: model.provider(),
        warnings: model.warnings().into(),
        is_calibrated: model.is_calibrated(),
    };
    reply(model.as_ref().map(info))?;
    let Ok(model) = model else { return Ok(()) };
    for line in lines {
        let cases: Vec<Case> = serde_json::from_str(&line?)?;
        reply(model.estimate(&Vec::from_iter(&cases), &NoProgress))?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let outcome = serve();
    release_environment();
    outcome
}
