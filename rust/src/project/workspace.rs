//! Where a project's packages keep their built modules and their sources.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustc_hash::FxHashSet;

use super::lake;
use crate::cache::Cache;
use crate::error::{Error, Result};

/// A folder on a search path.
struct Folder {
    path: PathBuf,
    /// What is directly in it, which spares most searches a look at the disk.
    stems: FxHashSet<String>,
}

impl Folder {
    fn new(path: PathBuf) -> Self {
        let entries = std::fs::read_dir(&path).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let stem = |name: String| {
            name.strip_suffix(".olean").or(name.strip_suffix(".lean")).unwrap_or(&name).to_owned()
        };
        Self { stems: names.map(stem).collect(), path }
    }

    fn file(&self, module: &str, extension: &str) -> Option<PathBuf> {
        let first = module.split('/').next()?;
        let path =
            self.stems.contains(first).then(|| self.path.join(format!("{module}.{extension}")))?;
        path.is_file().then_some(path)
    }

    fn modules_under(&self, folder: &str, extension: &str) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.path.join(folder)).follow_links(true).into_iter();
        let visible = |e: &walkdir::DirEntry| {
            e.depth() == 0 || !e.file_name().to_string_lossy().starts_with('.')
        };
        let module = |entry: walkdir::DirEntry| {
            let parts =
                entry.path().strip_prefix(&self.path).ok()?.iter().map(|part| part.to_str());
            let path = parts.collect::<Option<Vec<_>>>()?.join("/");
            Some(path.strip_suffix(extension)?.strip_suffix('.')?.to_owned())
        };
        entries.filter_entry(visible).flatten().filter_map(module).collect()
    }
}

/// Whose module it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Package {
    /// The project's own.
    Root,
    /// A dependency's, by its place on the search path.
    Dependency(usize),
    /// Lean's.
    Toolchain,
}

/// A project and its toolchain, or a toolchain alone.
pub struct Workspace {
    /// The folder of the lakefile, if there is one.
    pub root: Option<PathBuf>,
    /// The toolchain's folder of built modules.
    pub toolchain: PathBuf,
    /// The commit of its Lean, as Lake tells it.
    pub lean_commit: String,
    built: Vec<(Package, Folder)>,
    sources: Vec<Folder>,
    toolchain_sources: [Folder; 2],
}

fn is_toolchain(folder: &Path) -> bool {
    folder.join("Init.olean").is_file()
}

fn sysroot(toolchain: &Path) -> &Path {
    toolchain.ancestors().nth(2).unwrap_or(toolchain)
}

fn holding_lakefile(folder: &Path) -> Option<PathBuf> {
    let has = |folder: &&Path| {
        ["lakefile.lean", "lakefile.toml"].iter().any(|f| folder.join(f).is_file())
    };
    folder.ancestors().find(has).map(Path::to_owned)
}

/// Lake lists the root package last, and the toolchain after it.
fn root_folder(search: &[PathBuf]) -> Option<&PathBuf> {
    search.iter().take_while(|folder| !is_toolchain(folder)).last()
}

fn split(paths: impl AsRef<std::ffi::OsStr>) -> Vec<PathBuf> {
    env::split_paths(&paths).filter_map(|path| std::path::absolute(path).ok()).collect()
}

impl Workspace {
    /// The workspace that this process was started in. `lake exe` and `lake serve` describe it in
    /// the environment. Under `lake build`, or with no Lake at all, Lake has to be asked.
    pub fn discover() -> Result<Self> {
        let variable = |name| env::var_os(name).map(split).unwrap_or_default();
        let (search, sources) = (variable("LEAN_PATH"), variable("LEAN_SRC_PATH"));
        if !sources.is_empty() && search.iter().any(|folder| is_toolchain(folder)) {
            return Self::new(search, sources, env::var("LEAN_GITHASH").unwrap_or_default());
        }
        let here = env::current_dir().map_err(Error::at("."))?;
        let root = root_folder(&search).and_then(|folder| holding_lakefile(folder));
        Self::at(&root.or_else(|| holding_lakefile(&here)).unwrap_or(here))
    }

    /// The workspace that Lake finds in `folder`.
    pub fn at(folder: &Path) -> Result<Self> {
        let lines = lake::environment(folder)?;
        let variable = |name: &str| {
            let value = lines.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
            value.unwrap_or_default()
        };
        let [search, sources] = ["LEAN_PATH", "LEAN_SRC_PATH"].map(variable).map(split);
        Self::new(search, sources, variable("LEAN_GITHASH").into())
    }

    fn new(search: Vec<PathBuf>, sources: Vec<PathBuf>, lean_commit: String) -> Result<Self> {
        let toolchain = search.iter().find(|f| is_toolchain(f)).ok_or(Error::NoToolchain)?.clone();
        let own = root_folder(&search);
        let root = own.and_then(|folder| holding_lakefile(folder));
        let package = |(place, folder): (usize, &PathBuf)| {
            let package = match folder {
                _ if *folder == toolchain => Package::Toolchain,
                _ if Some(folder) == own => Package::Root,
                _ => Package::Dependency(place),
            };
            (package, Folder::new(folder.clone()))
        };
        let mut built: Vec<_> = search.iter().enumerate().map(package).collect();
        built.sort_by_key(|(package, _)| *package != Package::Root);
        let sysroot = sysroot(&toolchain);
        let toolchain_sources = ["src/lean", "src/lean/lake"].map(|f| Folder::new(sysroot.join(f)));
        // The root's sources come last in Lake's list too, and its executables' are not in it.
        let sources =
            sources.into_iter().rev().filter(|folder| *folder != toolchain_sources[1].path);
        let sources = sources.chain(root.clone()).map(Folder::new).collect();
        Ok(Self { root, toolchain, lean_commit, built, sources, toolchain_sources })
    }

    /// The toolchain's own folder.
    pub fn sysroot(&self) -> &Path {
        sysroot(&self.toolchain)
    }

    /// The version that the toolchain's Lean says it has.
    pub fn lean_version(&self) -> String {
        let lean = Command::new(self.sysroot().join("bin/lean")).arg("--short-version").output();
        lean.map_or("of unknown version".into(), |o| {
            String::from_utf8_lossy(&o.stdout).trim().into()
        })
    }

    /// The project's cache. A toolchain alone has none.
    pub fn cache(&self) -> Cache {
        Cache::new(self.root.as_ref().map(|root| root.join(".lake").join("interesting")))
    }

    /// The folders of built modules, in the order in which they are searched.
    pub fn search_path(&self) -> impl Iterator<Item = &Path> {
        self.built.iter().map(|(_, folder)| folder.path.as_path())
    }

    /// The `.olean` file of `module`, and whose it is.
    pub fn olean(&self, module: &str) -> Option<(Package, PathBuf)> {
        self.built
            .iter()
            .find_map(|(package, folder)| Some((*package, folder.file(module, "olean")?)))
    }

    /// The source of `module`, which belongs to `package`.
    pub fn source(&self, module: &str, package: Package) -> Option<PathBuf> {
        let folders =
            if package == Package::Toolchain { &self.toolchain_sources[..] } else { &self.sources };
        folders.iter().find_map(|folder| folder.file(module, "lean"))
    }

    /// The built modules under `folder`.
    pub fn built_under(&self, folder: &str) -> Vec<String> {
        self.built.iter().flat_map(|(_, built)| built.modules_under(folder, "olean")).collect()
    }

    /// The modules under `folder` that have a source, outside the toolchain.
    pub fn sources_under(&self, folder: &str) -> Vec<String> {
        self.sources.iter().flat_map(|sources| sources.modules_under(folder, "lean")).collect()
    }
}
