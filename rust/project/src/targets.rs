//! Resolves the `MODULE` arguments, or the default targets if there are none, to the modules to
//! score.

use std::path::Path;

use interesting_base::cache::Cache;
use interesting_base::near_matches::near_matches;
use interesting_scoring::library::{Library, ModuleId};
use interesting_scoring::module_name::{display, is_under, parse};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::lake;
use crate::load::Module;
use crate::module_files::ModuleFiles;
use crate::workspace::{Package, Workspace};

/// Some modules, and which of their imports are scored with them.
struct Target {
    roots: Vec<String>,
    /// The path that scored imports must lie under. With `None`, they must be in the root package.
    prefix: Option<String>,
}

/// The modules to score.
#[derive(Default)]
pub struct Targets {
    targets: Vec<Target>,
    /// The names of the modules, folders or default targets, for messages.
    pub names: Vec<String>,
}

/// The part of a `lakefile.toml` that determines the default targets.
#[derive(Deserialize)]
struct LakeConfiguration {
    #[serde(default, rename = "defaultTargets")]
    default_targets: Vec<String>,
    #[serde(default)]
    lean_lib: Vec<LeanLib>,
    #[serde(default)]
    lean_exe: Vec<LeanExe>,
}

#[derive(Deserialize)]
struct LeanLib {
    name: String,
    roots: Option<Vec<String>>,
    globs: Option<Globs>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Globs {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
struct LeanExe {
    name: String,
    root: Option<String>,
}

impl Targets {
    /// The modules that `arguments` name, or with none, the root package's default targets.
    pub fn new(workspace: &Workspace, arguments: &[String], cache: &Cache) -> Result<Self> {
        if arguments.is_empty() {
            let outside = || Error::NoTargets("this folder is in no Lake project".into());
            return Self::defaults(workspace, workspace.root.as_ref().ok_or_else(outside)?, cache);
        }
        let paths: Vec<_> = arguments.iter().map(|argument| parse(argument)).collect();
        let target = |(path, argument): (&String, &String)| {
            Ok(Target {
                roots: modules_named(workspace, path, argument)?,
                prefix: Some(path.clone()),
            })
        };
        let targets = paths.iter().zip(arguments).map(target).collect::<Result<_>>()?;
        Ok(Self { targets, names: paths.iter().map(|path| display(path)).collect() })
    }

    fn defaults(workspace: &Workspace, root: &Path, cache: &Cache) -> Result<Self> {
        let LakeConfiguration { default_targets, lean_lib, lean_exe } =
            toml::from_str(&lake::configuration(root, cache)?).map_err(|error| {
                Error::NoTargets(format!("cannot read the default targets: {}", error.message()))
            })?;
        let is_default =
            |name: &str| default_targets.iter().any(|target| parse(target) == parse(name));
        let (mut roots, mut names) = (Vec::new(), Vec::new());
        for LeanLib { name, roots: own, globs } in
            lean_lib.into_iter().filter(|l| is_default(&l.name))
        {
            let globs = match globs {
                Some(Globs::One(glob)) => vec![glob],
                Some(Globs::Many(globs)) => globs,
                None => own.unwrap_or_else(|| vec![name.clone()]),
            };
            for glob in globs {
                let folder = glob.strip_suffix(".+").or(glob.strip_suffix(".*"));
                roots.extend(folder.into_iter().flat_map(|f| workspace.sources_under(&parse(f))));
                roots.extend((!glob.ends_with(".+")).then(|| parse(folder.unwrap_or(&glob))));
            }
            names.push(display(&parse(&name)));
        }
        for LeanExe { name, root } in lean_exe.into_iter().filter(|exe| is_default(&exe.name)) {
            roots.push(parse(root.as_ref().unwrap_or(&name)));
            names.push(display(&parse(&name)));
        }
        if names.is_empty() {
            return Err(Error::NoTargets("no library or executable is a default target".into()));
        }
        Ok(Self { targets: vec![Target { roots, prefix: None }], names })
    }

    /// The modules to load, with their imports.
    pub fn roots(&self) -> Vec<String> {
        self.targets.iter().flat_map(|target| &target.roots).cloned().collect()
    }

    /// Whether a module at `path` would be selected, if it were imported.
    pub fn would_select(&self, path: &str) -> bool {
        let top = |root: &String| is_under(path, root.split('/').next().unwrap_or(root));
        self.targets.iter().any(|Target { roots, prefix }| match prefix {
            Some(folder) => is_under(path, folder),
            None => roots.iter().any(top),
        })
    }

    /// The modules to score, among those that were loaded from [`Self::roots`].
    pub(crate) fn select(&self, loaded: &[Module], library: &Library) -> Vec<ModuleId> {
        if self.targets.is_empty() {
            return Vec::new();
        }
        let modules: rustc_hash::FxHashMap<_, _> =
            loaded.iter().map(|module| (module.files.path.as_str(), module)).collect();
        let mut selected = Vec::new();
        for Target { roots, prefix } in &self.targets {
            let roots: Vec<_> = roots.iter().map(|root| modules[root.as_str()].id).collect();
            selected.extend(library.closure(&roots).into_iter().filter(|&id| match prefix {
                Some(folder) => is_under(library.path(id), folder),
                None => modules[library.path(id)].files.package == Package::Root,
            }));
        }
        selected.sort_unstable();
        selected.dedup();
        selected
    }
}

/// The module at `path`, or else the built modules under it.
fn modules_named(workspace: &Workspace, path: &str, argument: &str) -> Result<Vec<String>> {
    let exists =
        |module: &str| ModuleFiles::find(workspace, module).is_some_and(|f| !f.is_deleted());
    if path.split('/').all(|part| !["", ".", ".."].contains(&part)) {
        if exists(path) || workspace.source(path, Package::Root).is_some() {
            return Ok(vec![path.to_owned()]);
        }
        let mut built = workspace.built_under(path);
        built.retain(|module| exists(module));
        for modules in [built, workspace.sources_under(path)] {
            if !modules.is_empty() {
                return Ok(modules);
            }
        }
        if workspace.olean(path).is_some() {
            return Err(Error::Deleted(display(path)));
        }
    }
    let known = workspace.built_under("").into_iter().filter(|module| exists(module));
    let with_folders = known.flat_map(|module| {
        let ends = module.match_indices('/').map(|(end, _)| end).chain([module.len()]);
        ends.map(|end| display(&module[..end])).collect::<Vec<_>>()
    });
    Err(Error::UnknownModule { name: argument.into(), near: near_matches(argument, with_folders) })
}
