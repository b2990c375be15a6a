//! `interesting doctor`: tries each thing that scoring needs, and says how to mend what fails.

use std::ffi::OsStr;
use std::io::Write;
use std::process::Command;

use serde::Serialize;

use super::args::{Doctor, Format};
use super::loading::bin;
use super::output::{self, counted};
use super::progress::Progress;
use crate::chat::Settings;
use crate::error::{Error, Result};
use crate::facts::{Premises, ilean};
use crate::model::{Model, Provider};
use crate::project::{Extractor, Files, Session, Targets, Workspace, lake};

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
    gravity: Status,
    found: std::result::Result<String, impl ToString>,
) -> Check {
    match found {
        Ok(detail) => Check { name, status: Status::Ok, detail },
        Err(problem) => Check { name, status: gravity, detail: problem.to_string() },
    }
}

/// Prints the checks, and tells whether scoring can work.
pub fn run(args: &Doctor, out: &mut impl Write) -> Result<bool> {
    let no_lake = "not found. Install Lean from https://lean-lang.org/install.";
    let no_cargo = "not found, and needed only to build the core from source. Install Rust from https://rustup.rs.";
    let core = format!(
        "{}, with {}",
        crate::cache::VERSION,
        counted(rayon::current_num_threads(), "thread")
    );
    let mut checks = vec![
        Check { name: "core", status: Status::Ok, detail: core },
        check("lake", Status::Error, version(lake::program()).ok_or(no_lake)),
        check("cargo", Status::Warning, version("cargo").ok_or(no_cargo)),
    ];
    checks.extend(inference());
    checks.push(check("endpoint", Status::Warning, endpoint()));
    match Workspace::discover() {
        Ok(workspace) => {
            checks.extend(toolchain(&workspace).into_iter().chain(project(&workspace)))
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
    let gravity = if model.is_ok() { Status::Warning } else { Status::Error };
    let on_gpu =
        model.as_ref().is_ok_and(|m| matches!(m.provider, Provider::Cuda | Provider::Webgpu));
    let provider = model.map_err(|error| error.to_string()).and_then(|model| {
        let detail = format!("predictions run on `{}`", model.provider.as_str());
        if model.warnings.is_empty() { Ok(detail) } else { Err(model.warnings.join(" ")) }
    });
    let gpu = if on_gpu { "in use".into() } else { format!("not in use, and not needed. {gpu}") };
    [check("model", gravity, provider), Check { name: "gpu", status: Status::Ok, detail: gpu }]
}

fn endpoint() -> Result<String> {
    Ok(match Settings::from_environment()? {
        Some(settings) => format!("{settings}. Nothing was sent to it."),
        None => "none, and none is needed. For a language model, set INTERESTING_LLM_URL and \
                 INTERESTING_LLM_MODEL."
            .into(),
    })
}

fn toolchain(workspace: &Workspace) -> Vec<Check> {
    let Some(files) = Files::find(workspace, PROBE) else {
        return vec![check(
            "toolchain",
            Status::Error,
            Err("it is incomplete. Install Lean again."),
        )];
    };
    let extracts = bin().and_then(|bin| {
        let progress = Progress::new();
        Extractor::new(&bin, workspace, &progress).constants(PROBE, &files, Premises::Cited)?;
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
    vec![
        Check {
            name: "toolchain",
            status: Status::Ok,
            detail: format!(
                "Lean {}, in {}",
                workspace.lean_version(),
                workspace.sysroot().display()
            ),
        },
        check("extractor", Status::Error, extracts),
        check("citations", Status::Error, citations),
        check("sources", Status::Warning, sources),
    ]
}

fn project(workspace: &Workspace) -> Vec<Check> {
    let Some(root) = &workspace.root else {
        let outside = "none here, so nothing is cached. Run this in a Lake project.";
        return vec![check("project", Status::Warning, Err(outside))];
    };
    let cache = workspace.cache();
    let loaded = Targets::new(workspace, &[]).and_then(|targets| {
        let (roots, progress) = (targets.roots(), Progress::new());
        Session::open(workspace, &bin()?, &cache, &roots, Premises::Cited, &progress)
    });
    let gravity =
        if matches!(loaded, Err(Error::NoTargets(_))) { Status::Warning } else { Status::Error };
    let warnings = loaded.iter().flat_map(|session| &session.warnings);
    let warnings = warnings.filter(|warning| Some(warning.as_str()) != cache.failure());
    let warnings: Vec<_> =
        warnings.map(|warning| check("imports", Status::Warning, Err(warning))).collect();
    let built =
        loaded.map(|s| format!("up to date, with {} in all", counted(s.modules.len(), "module")));
    let size =
        cache.probe().map(|bytes| format!("{} in .lake/interesting", indicatif::HumanBytes(bytes)));
    let mut checks = vec![
        Check { name: "project", status: Status::Ok, detail: root.display().to_string() },
        check("build", gravity, built),
        check("cache", Status::Warning, size),
    ];
    checks.extend(warnings);
    checks
}
