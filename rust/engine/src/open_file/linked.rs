//! Links an open file over its imports.

use std::sync::Arc;

use interesting_base::progress::Progress;
use interesting_project::Project;
use interesting_scoring::facts::{Facts, Role};
use interesting_scoring::library::{
    Library, ModuleId, OWN_PACKAGE, Revision, UnlinkedModule, link,
};
use interesting_scoring::lookup::Scope;
use interesting_scoring::scores::Users;
use interesting_search::Background;

use crate::counted_imports::CountedImports;
use crate::error::Result;
use crate::snapshot::Snapshot;
use crate::view::View;

/// A file that is not built, as Lean has elaborated it so far.
pub struct OpenFile<'a> {
    /// The path of the file's module.
    pub module: &'a str,
    /// The paths of the modules in the file's header.
    pub imports: &'a [String],
    /// The paths of further modules that the file refers to, which may come only with `Interesting`.
    pub needed: &'a [String],
    /// The file's declarations.
    pub facts: Facts<'a>,
    /// The encoded statements of the file's theorems. Only predictions need them.
    pub statements: &'a [u8],
}

/// An open file, linked over its imports.
pub struct LinkedFile<'a> {
    pub(super) project: &'a Project,
    pub(super) library: Library<'a>,
    pub(super) statements: &'a [u8],
    /// The file's own number in the library.
    pub(super) id: [ModuleId; 1],
    pub(super) imports: Arc<CountedImports>,
    /// The modules whose theorems count: those of `imports`, and then the file.
    pub(super) counted: Vec<ModuleId>,
    /// The users of each constant among those theorems.
    pub(super) users: Users,
    /// The modules whose names can be looked up.
    visible: Vec<ModuleId>,
}

impl Snapshot {
    /// Links `file` over this snapshot. Imports that the snapshot lacks are left out.
    pub fn link_file<'a>(
        &'a self,
        file: OpenFile<'a>,
        progress: &dyn Progress,
    ) -> Result<LinkedFile<'a>> {
        let project = self.project();
        let ids =
            |paths: &[String]| Vec::from_iter(paths.iter().filter_map(|p| project.module_at(p)));
        let direct = ids(file.imports);
        let mut library = project.library().clone();
        let id = library.module_count() as ModuleId;
        let unlinked = UnlinkedModule {
            path: file.module,
            package: OWN_PACKAGE,
            revision: Revision::default(),
            imports: [&direct[..], &ids(file.needed)].concat(),
            facts: file.facts,
        };
        link(&mut library, &project.loaded_mask(), &[unlinked], project.premises, progress)?;
        let imports = self.counted_imports(&direct);
        let counted = [&imports.modules[..], &[id]].concat();
        let users = imports.users.with(&library, id);
        let visible = library.closure(&[id]);
        Ok(LinkedFile {
            project,
            library,
            statements: file.statements,
            id: [id],
            imports,
            counted,
            users,
            visible,
        })
    }
}

impl LinkedFile<'_> {
    /// Where names are looked up. The file's own come first.
    pub(super) fn scope(&self) -> Scope<'_> {
        Scope { library: &self.library, loaded: &self.visible, preferred: &self.id }
    }

    /// What can be seen at the end of the file.
    pub fn view(&self) -> View<'_> {
        View { scope: self.scope(), counted: &self.counted, users: &self.users }
    }

    /// What a search about `names` starts from. With no names, it is about the file's definitions.
    pub fn background(&self, names: &[String]) -> Result<Background> {
        let library = &self.library;
        let mut subjects = self.scope().subjects(names)?;
        if names.is_empty() {
            let nodes = library.nodes(self.id[0]);
            subjects
                .extend(nodes.filter(|&node| library.declaration(node).role == Role::DEFINITION));
        }
        Ok(Background::of(library, &self.counted, &self.users, &subjects))
    }
}
