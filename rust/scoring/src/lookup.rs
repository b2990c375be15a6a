//! Finds the constant that a user means by a name.

use interesting_base::near_matches::near_matches;

use crate::error::{Error, Result};
use crate::facts::{Role, text_key};
use crate::library::{Library, ModuleId, Node};
use crate::module_name;

/// The modules in which names are looked up.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The library that holds the modules.
    pub library: &'a Library<'a>,
    /// The modules whose constants are in scope.
    pub loaded: &'a [ModuleId],
    /// The modules that take precedence when several declare a name.
    pub preferred: &'a [ModuleId],
}

impl Scope<'_> {
    fn nodes(&self) -> impl Iterator<Item = Node> {
        self.loaded.iter().flat_map(|&module| self.library.nodes(module))
    }

    /// Whether `node` is in scope.
    pub fn contains(&self, node: Node) -> bool {
        self.loaded.contains(&self.library.module_of(node))
    }

    /// The constant called `name`, which may be private, or be written `Module:name`.
    pub fn find(&self, name: &str) -> Result<Node> {
        let library = self.library;
        let module = |node| module_name::display(library.path(library.module_of(node)));
        let mut found: Vec<_> =
            library.find(text_key(name)).filter(|&n| self.contains(n)).collect();
        if found.is_empty() {
            let is_called = |&node: &Node| match name.strip_suffix(library.name(node)) {
                Some("") => true,
                before => {
                    before.and_then(|b| b.strip_suffix(':')).is_some_and(|m| m == module(node))
                }
            };
            found = self.nodes().filter(is_called).collect();
        }
        let is_preferred = |node: &Node| self.preferred.contains(&library.module_of(*node));
        if found.iter().any(is_preferred) {
            found.retain(is_preferred);
        }
        match found[..] {
            [node] => Ok(node),
            [] => {
                let role = |node| library.declaration(node).role;
                let names_to_suggest =
                    self.nodes().filter(|&n| role(n).is_scored() || role(n) == Role::DEFINITION);
                let near = near_matches(name, names_to_suggest.map(|node| library.name(node)));
                Err(Error::UnknownName { name: name.into(), near })
            }
            _ => {
                let choice = |&node: &Node| format!("{}:{}", module(node), library.name(node));
                let mut choices: Vec<_> = found.iter().map(choice).collect();
                choices.sort_unstable();
                Err(Error::AmbiguousName { name: name.into(), choices })
            }
        }
    }

    /// The constant for each of `names`.
    pub fn find_all(&self, names: &[String]) -> Result<Vec<Node>> {
        names.iter().map(|name| self.find(name)).collect()
    }

    /// The theorem or definition for each of `names`.
    pub fn subjects(&self, names: &[String]) -> Result<Vec<Node>> {
        names.iter().map(|name| self.subject(name)).collect()
    }

    /// The theorem or definition called `name`.
    pub fn subject(&self, name: &str) -> Result<Node> {
        let node = self.find(name)?;
        let role = self.library.declaration(node).role;
        if role.is_scored() || role.is_vocabulary() {
            Ok(node)
        } else {
            Err(Error::Generated(self.library.name(node).into()))
        }
    }
}
