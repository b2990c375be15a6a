//! Where the sources of a report can be read.

use std::path::{Path, PathBuf};

use interesting_base::links;
use interesting_project::git;
use interesting_project::{Package, Project};
use interesting_scoring::library::ModuleId;
use rustc_hash::FxHashMap;

/// The address of each loaded module's source. `own` is that of the project's folder.
pub fn addresses(project: &Project, own: Option<&str>) -> FxHashMap<ModuleId, String> {
    let workspace = &project.workspace;
    let home = |package, source: &Path| -> Option<(PathBuf, String)> {
        match (package, own) {
            (Package::Root, Some(own)) => Some((workspace.root.clone()?, own.into())),
            (Package::Toolchain, _) => {
                let version = Some(workspace.lean_version()).filter(|v| !v.contains("nightly"))?;
                let address = format!("https://github.com/leanprover/lean4/blob/v{version}/src");
                Some((workspace.sysroot().join("src/lean"), address))
            }
            _ => {
                let folder = source.ancestors().find(|folder| folder.join(".git").exists())?;
                Some((folder.into(), git::web_address(folder)?))
            }
        }
    };
    let mut homes = FxHashMap::default();
    let address = |module: &interesting_project::Module| {
        let (package, source) = (module.files.package, module.files.source.as_ref()?);
        let home = homes.entry(package).or_insert_with(|| home(package, source)).as_ref();
        let published = home.and_then(|(folder, address)| {
            let file: PathBuf = source.strip_prefix(folder).ok()?.components().collect();
            links::under(address, file.to_str()?)
        });
        Some((module.id, published.unwrap_or_else(|| links::file(source))))
    };
    project.modules.iter().filter_map(address).collect()
}
