//! What a report takes from the sources: where they can be read, and the statements in them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::library::{ModuleId, Node};
use crate::project::{Loaded, Package};
use crate::source::outline;
use crate::{git, links};

/// The address of each loaded module's source. `own` is that of the project's folder.
pub fn addresses(loaded: &Loaded, own: Option<&str>) -> FxHashMap<ModuleId, String> {
    let workspace = loaded.workspace;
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
    let address = |module: &crate::project::Module| {
        let (package, source) = (module.files.package, module.files.source.as_ref()?);
        let home = homes.entry(package).or_insert_with(|| home(package, source)).as_ref();
        let published = home.and_then(|(folder, address)| {
            let file: PathBuf = source.strip_prefix(folder).ok()?.components().collect();
            links::under(address, file.to_str()?)
        });
        Some((module.id, published.unwrap_or_else(|| links::file(source))))
    };
    loaded.session.modules.iter().filter_map(address).collect()
}

/// The statement of each of `theorems` that has a source of its own.
pub fn statements(loaded: &Loaded, theorems: &[Node]) -> Result<FxHashMap<Node, String>> {
    let library = loaded.library;
    let mut modules = FxHashMap::<ModuleId, Vec<Node>>::default();
    theorems
        .iter()
        .for_each(|&node| modules.entry(library.module_of(node)).or_default().push(node));
    let read = |(module, nodes): (ModuleId, Vec<Node>)| {
        let source = loaded.module(module).files.read_source()?.unwrap_or_default();
        let items = outline(&source).into_iter().filter(|item| !item.written.is_empty());
        let mut written: FxHashMap<_, _> = items.map(|item| (item.name, item.written)).collect();
        let statement = |node| Some((node, written.remove(&Some(library.name(node).into()))?));
        Ok(Vec::from_iter(nodes.into_iter().filter_map(statement)))
    };
    let found: Vec<_> = Vec::from_iter(modules).into_par_iter().map(read).collect::<Result<_>>()?;
    Ok(found.into_iter().flatten().collect())
}
