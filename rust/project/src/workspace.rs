//! Where a project's packages keep their built modules and their sources.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::process::Command;

use interesting_base::cache::Cache;
use interesting_scoring::library::{OWN_PACKAGE, PackageId};
use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::formats::trace::Trace;
use crate::lake_answers::project_cache;
use crate::location::{LakeEnvironment, sysroot};

/// A file that exists.
pub struct FoundFile {
    /// Where the file is.
    pub path: PathBuf,
    /// What the file system said of it when it was found.
    pub metadata: Metadata,
}

/// A folder on a search path.
struct Folder {
    path: PathBuf,
    /// The names of the folder's entries, without extensions. They spare most searches a system call.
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

    /// Where the file of `module` would be, if the folder has anything of its library.
    fn place(&self, module: &str, extension: &str) -> Option<PathBuf> {
        let first = module.split('/').next()?;
        self.stems.contains(first).then(|| {
            // This runs for each file of each module, and `join` would allocate three times.
            let mut path = PathBuf::with_capacity(self.path.as_os_str().len() + module.len() + 8);
            path.extend([&self.path, Path::new(module)]);
            path.add_extension(extension);
            path
        })
    }

    fn file(&self, module: &str, extension: &str) -> Option<FoundFile> {
        let path = self.place(module, extension)?;
        Some(FoundFile { metadata: path.metadata().ok().filter(Metadata::is_file)?, path })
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

/// The package that a module belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Package {
    /// The project's own package.
    Root,
    /// A dependency, by its index on the search path.
    Dependency(usize),
    /// The library that comes with Lean.
    Toolchain,
}

impl Package {
    /// The package's number in a library.
    pub fn id(self) -> PackageId {
        match self {
            Self::Root => OWN_PACKAGE,
            Self::Toolchain => OWN_PACKAGE + 1,
            Self::Dependency(index) => OWN_PACKAGE + 2 + index as PackageId,
        }
    }
}

/// A project and its toolchain, or a toolchain alone.
pub struct Workspace {
    /// The folder of the lakefile, if there is one.
    pub root: Option<PathBuf>,
    /// The toolchain's folder of built modules.
    pub toolchain: PathBuf,
    /// The commit of the toolchain's Lean, as Lake reports it.
    pub lean_commit: String,
    /// The search paths that this was made from.
    pub environment: LakeEnvironment,
    built: Vec<(Package, Folder)>,
    sources: Vec<Folder>,
    toolchain_sources: [Folder; 2],
}

impl Workspace {
    /// Looks at the folders of `environment`. Modules that appear in them later may not be found.
    pub fn new(environment: &LakeEnvironment) -> Result<Self> {
        let LakeEnvironment { built: search, sources, lean_commit } = environment.clone();
        let toolchain = environment.toolchain().ok_or(Error::NoToolchain)?.clone();
        let (own, root) = (environment.root_build(), environment.root());
        let package = |(index, folder): (usize, &PathBuf)| {
            let package = match folder {
                _ if *folder == toolchain => Package::Toolchain,
                _ if Some(folder) == own => Package::Root,
                _ => Package::Dependency(index),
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
        let environment = environment.clone();
        Ok(Self { environment, root, toolchain, lean_commit, built, sources, toolchain_sources })
    }

    /// The folder that the toolchain is installed in.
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

    /// The project's cache. Unless `enabled`, or for a toolchain alone, it keeps nothing.
    pub fn cache(&self, enabled: bool) -> Cache {
        project_cache(self.root.as_deref().filter(|_| enabled))
    }

    /// The folders of built modules, in the order in which they are searched.
    pub fn search_path(&self) -> impl Iterator<Item = &Path> {
        self.built.iter().map(|(_, folder)| folder.path.as_path())
    }

    /// The `.olean` file of `module`, and the package that it belongs to.
    pub fn olean(&self, module: &str) -> Option<(Package, FoundFile)> {
        self.built
            .iter()
            .find_map(|(package, folder)| Some((*package, folder.file(module, "olean")?)))
    }

    /// Whether Lake has taken `module` from its artifact cache, and left the `.olean` file there.
    pub(crate) fn is_only_in_artifact_cache(&self, module: &str) -> bool {
        let mut traces = self.built.iter().filter_map(|(_, folder)| {
            Some(folder.path.join(format!("{module}.trace"))).filter(|path| path.is_file())
        });
        traces.next().is_some_and(|trace| Trace::read(&trace).is_from_cache)
    }

    /// The options with which Lake has built `module`. Without Lake's record of them, there are none.
    pub fn lean_options(&self, module: &str) -> Vec<(String, serde_json::Value)> {
        let read = || {
            // `BUILD/lib/lean/A/B.olean` has its record in `BUILD/ir/A/B.setup.json`.
            let (_, olean) = self.olean(module)?;
            let build = olean.path.ancestors().nth(module.split('/').count() + 2)?;
            let record = std::fs::read(build.join(format!("ir/{module}.setup.json"))).ok()?;
            let mut setup: serde_json::Value = serde_json::from_slice(&record).ok()?;
            Some(std::mem::take(setup.get_mut("options")?.as_object_mut()?))
        };
        read().into_iter().flatten().collect()
    }

    /// The source of `module`, which belongs to `package`.
    pub fn source(&self, module: &str, package: Package) -> Option<FoundFile> {
        self.source_folders(package).iter().find_map(|folder| folder.file(module, "lean"))
    }

    /// The first place in which [`Self::source`] looks.
    pub(crate) fn first_place_of_source(&self, module: &str, package: Package) -> Option<PathBuf> {
        self.source_folders(package).iter().find_map(|folder| folder.place(module, "lean"))
    }

    fn source_folders(&self, package: Package) -> &[Folder] {
        if package == Package::Toolchain { &self.toolchain_sources } else { &self.sources }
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
