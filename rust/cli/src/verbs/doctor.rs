//! `interesting doctor`: checks each requirement of scoring, and says how to fix those that fail.

use std::ffi::OsStr;
use std::io::Write;
use std::process::Command;
use std::sync::Arc;

use interesting_base::text::counted;
use interesting_engine::error::Error::Project;
use interesting_inference::model::Model;
use interesting_llm::chat::Settings;
use interesting_predict::estimator::{Estimator, Provider};
use interesting_project::error::Error::NoTargets;
use interesting_project::formats::ilean;
use interesting_project::programs::Extractor;
use interesting_project::{CACHE_VERSION, Location, ModuleFiles, Modules, Workspace, lake};
use interesting_scoring::facts::Premises;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::host::{Host, Load};
use crate::options::Format;
use crate::output;
use crate::progress::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
}

/// The supported versions of Lean whose kernel has known soundness bugs.
const UNSOUND_LEANS: [&str; 2] = ["4.33.0", "4.34.0-rc1"];

/// A module that every toolchain has.
const PROBE: &str = "Init/Core";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    /// Scoring works, with a drawback.
    Warning,
    Error,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    status: Status,
    /// What was found, and then the fix if one is needed.
    detail: String,
}

fn check(
    name: &'static str,
    severity: Status,
    found: std::result::Result<String, impl ToString>,
) -> Check {
    match found {
        Ok(detail) => Check { name, status: Status::Ok, detail },
        Err(problem) => Check { name, status: severity, detail: problem.to_string() },
    }
}

/// Runs and prints the checks. Returns false if any check found an error.
pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<bool> {
    let no_lake = "not found. Install Lean from https://lean-lang.org/install.";
    let no_cargo = "not found, and needed only to build the core from source. Install Rust from https://rustup.rs.";
    let core =
        format!("{}, with {}", CACHE_VERSION, counted(rayon::current_num_threads(), "thread"));
    let mut checks = vec![
        Check { name: "core", status: Status::Ok, detail: core },
        check("lake", Status::Error, version(lake::program()).ok_or(no_lake)),
        check("cargo", Status::Warning, version("cargo").ok_or(no_cargo)),
    ];
    checks.extend(inference());
    checks.push(check("endpoint", Status::Warning, endpoint()));
    match Location::of_this_process().and_then(|here| Workspace::new(&here.environment(false)?)) {
        Ok(workspace) => {
            let workspace = &Arc::new(workspace);
            checks.extend(toolchain(host, workspace).into_iter().chain(project(host, workspace)))
        }
        Err(error) => checks.push(check("toolchain", Status::Error, Err(error))),
    }
    let healthy = checks.iter().all(|check| check.status != Status::Error);
    if args.format == Format::Json {
        output::json(out, serde_json::json!({ "ok": healthy, "checks": checks }))?;
        return Ok(healthy);
    }
    for Check { name, status, detail } in checks {
        let status = match status {
            Status::Ok => console::style("ok").green(),
            Status::Warning => console::style("warning").yellow(),
            Status::Error => console::style("error").red(),
        };
        writeln!(out, "{status:<8} {name:<10} {detail}")?;
    }
    Ok(healthy)
}

fn version(program: impl AsRef<OsStr>) -> Option<String> {
    let output = Command::new(program).arg("--version").output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

fn inference() -> [Check; 2] {
    let gpu = "For a GPU, set ORT_DYLIB_PATH to ONNX Runtime's library: one built with CUDA, or any \
               with INTERESTING_WEBGPU_PLUGIN set to the WebGPU plugin.";
    let model = Model::open(None, Provider::Auto);
    let severity = if model.is_ok() { Status::Warning } else { Status::Error };
    let on_gpu = model.as_ref().is_ok_and(|m| m.provider().is_gpu());
    let provider = model.map_err(|error| error.to_string()).and_then(|model| {
        let detail = format!("predictions run on `{}`", model.provider().as_str());
        if model.warnings().is_empty() { Ok(detail) } else { Err(model.warnings().join(" ")) }
    });
    let gpu = if on_gpu { "in use".into() } else { format!("not in use, and not needed. {gpu}") };
    [check("model", severity, provider), Check { name: "gpu", status: Status::Ok, detail: gpu }]
}

fn endpoint() -> Result<String> {
    Ok(match Settings::from_environment()? {
        Some(settings) => format!("{settings}. Nothing was sent to it."),
        None => "none, and none is needed. For a language model, set INTERESTING_LLM_URL and \
                 INTERESTING_LLM_MODEL."
            .into(),
    })
}

fn toolchain(host: Host, workspace: &Arc<Workspace>) -> Vec<Check> {
    let Some(files) = ModuleFiles::find(workspace, PROBE) else {
        return vec![check(
            "toolchain",
            Status::Error,
            Err("it is incomplete. Install Lean again."),
        )];
    };
    let extracts = host.installation().and_then(|installation| {
        let progress = ProgressBar::new();
        Extractor::new(&installation, workspace).constants(&files, Premises::Cited, &progress)?;
        Ok("reads this toolchain's modules".to_owned())
    });
    let citations = ilean::read(&files.built("ilean"))
        .map(|_| format!("the toolchain has .ilean files of version {}", ilean::VERSION))
        .map_err(|error| {
            format!("{error} Until Lean is installed with them, use `--premises term`.")
        });
    let sources = files.source.map(|_| "the toolchain has them".to_owned()).ok_or(
        "the toolchain has none, so its lengths are estimates. Install Lean with elan, which has them.",
    );
    let version = workspace.lean_version();
    let unsound = UNSOUND_LEANS.contains(&&*version).then(|| {
        let problem = "this Lean has kernel bugs through which a crafted proof can prove anything. \
                       They are fixed in 4.33.1 and 4.34.0. Until then, read the proofs of strangers.";
        check("kernel", Status::Warning, Err(problem))
    });
    let mut checks = vec![
        Check {
            name: "toolchain",
            status: Status::Ok,
            detail: format!("Lean {version}, in {}", workspace.sysroot().display()),
        },
        check("extractor", Status::Error, extracts),
        check("citations", Status::Error, citations),
        check("sources", Status::Warning, sources),
    ];
    checks.extend(unsound);
    checks
}

fn project(host: Host, workspace: &Workspace) -> Vec<Check> {
    let Some(root) = &workspace.root else {
        let outside = "none here, so nothing is cached. Run this in a Lake project.";
        return vec![check("project", Status::Warning, Err(outside))];
    };
    let cache = workspace.cache(true);
    let location = Location::Environment(workspace.environment.clone());
    let snapshot =
        host.open_at(location, Load::new(Modules::Named(Vec::new())), &ProgressBar::new());
    let has_no_targets = matches!(snapshot, Err(Error::Engine(Project(NoTargets(_)))));
    let severity = if has_no_targets { Status::Warning } else { Status::Error };
    // A cache that cannot be written has a check of its own.
    let warnings = snapshot.iter().map(|snapshot| snapshot.project()).flat_map(|project| {
        project.warnings.iter().filter(|warning| Some(warning.as_str()) != project.cache.failure())
    });
    let warnings =
        Vec::from_iter(warnings.map(|warning| check("imports", Status::Warning, Err(warning))));
    let built = snapshot.map(|snapshot| {
        format!("up to date, with {} in all", counted(snapshot.project().modules.len(), "module"))
    });
    let size =
        cache.probe().map(|bytes| format!("{} in .lake/interesting", indicatif::HumanBytes(bytes)));
    let mut checks = vec![
        Check { name: "project", status: Status::Ok, detail: root.display().to_string() },
        check("build", severity, built),
        check("cache", Status::Warning, size),
    ];
    checks.extend(warnings);
    checks
}
