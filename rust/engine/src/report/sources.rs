//! Finds the URL of each module's source, for the report's links.

use std::path::{Path, PathBuf};

use interesting_base::links;
use interesting_project::git;
use interesting_project::{Package, Project};
use interesting_scoring::library::ModuleId;
use rustc_hash::FxHashMap;

/// The URL of each loaded module's source: on the web if it is published, and else a `file://` one.
/// `project_url` is the URL of the project's folder.
pub fn urls(project: &Project, project_url: Option<&str>) -> FxHashMap<ModuleId, String> {
    let workspace = &project.workspace;
    let published_root = |package, source: &Path| -> Option<(PathBuf, String)> {
        match (package, project_url) {
            (Package::Root, Some(project_url)) => {
                Some((workspace.root.clone()?, project_url.into()))
            }
            (Package::Toolchain, _) => {
                let version = Some(workspace.lean_version()).filter(|v| !v.contains("nightly"))?;
                let url = format!("https://github.com/leanprover/lean4/blob/v{version}/src");
                Some((workspace.sysroot().join("src/lean"), url))
            }
            _ => {
                let folder = source.ancestors().find(|folder| folder.join(".git").exists())?;
                Some((folder.into(), git::github_url(folder)?))
            }
        }
    };
    let mut published_roots = FxHashMap::default();
    let url = |module: &interesting_project::Module| {
        let (package, source) = (module.files.package, module.files.source.as_ref()?);
        let published_root = published_roots
            .entry(package)
            .or_insert_with(|| published_root(package, source))
            .as_ref();
        let published = published_root.and_then(|(folder, url)| {
            let file: PathBuf = source.strip_prefix(folder).ok()?.components().collect();
            links::under(url, file.to_str()?)
        });
        Some((module.id, published.unwrap_or_else(|| links::file(source))))
    };
    project.modules.iter().filter_map(url).collect()
}
