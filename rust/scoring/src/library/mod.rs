//! Modules linked into one graph of constants, in flat arrays.
//!
//! A library is a stack of layers, and a layer points only at itself and at those below. So the
//! large bottom layer can be mapped from the cache, whatever has changed above it: the modules that
//! were rebuilt since, and the open file.

mod index;
pub(crate) mod lengths;
mod link;
mod origins;
mod premises;
mod resolve;

use std::borrow::Cow;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use interesting_base::columns;
use interesting_base::ragged::Ragged;

use crate::facts::{Declaration, Key, Role, user_name};
use crate::graph::{self, Graph};
pub use link::{Unlinked, link};

/// A constant's number in a library.
pub type Node = u32;

/// A module's number in a library.
pub type ModuleId = u32;

/// Stands for a name that no module declares.
const NOWHERE: Node = Node::MAX;

/// Tells one state of a module from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Revision {
    /// A hash of its own files, on which its facts depend.
    pub content: u64,
    /// A hash of those and of all that it imports, on which its scores depend.
    pub closure: u64,
}

/// An entry of a dictionary of twins, and the module that made it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Pairing {
    source: Node,
    dictionary: u32,
    module: ModuleId,
    target: Node,
}

columns! {
    /// Some modules, linked. Nodes and modules are numbered through all the layers.
    pub struct Layer<'a> {
        paths: Ragged<'a, u8>,
        revisions: Cow<'a, [Revision]>,
        imports: Ragged<'a, ModuleId>,
        module_ends: Cow<'a, [Node]>,
        declarations: Cow<'a, [Declaration]>,
        names: Ragged<'a, u8>,
        index: Ragged<'a, index::Entry>,
        pairings: Cow<'a, [Pairing]>,
        premises: Ragged<'a, Node>,
        mentions: Ragged<'a, Node>,
        proof_lines: Cow<'a, [u32]>,
        description_lengths: Cow<'a, [u32]>,
    }
}

/// Linked modules. It may hold outdated ones, so callers keep a list of those that count.
#[derive(Clone, Default)]
pub struct Library<'a> {
    layers: Vec<Layer<'a>>,
}

impl<'a> Library<'a> {
    /// Stacks `layers`, each of which was linked over those before it.
    pub fn new(layers: Vec<Layer<'a>>) -> Self {
        Self { layers }
    }

    /// The layer that was linked last.
    pub fn top(&self) -> Option<&Layer<'a>> {
        self.layers.last()
    }

    /// The number of constants.
    pub fn size(&self) -> usize {
        self.layers.iter().map(|layer| layer.declarations.len()).sum()
    }

    /// The number of modules.
    pub fn module_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.revisions.len()).sum()
    }

    #[inline]
    fn locate(&self, index: u32, len: impl Fn(&Layer) -> usize) -> (&Layer<'a>, usize) {
        let (mut layer, mut index) = (0, index as usize);
        while let Some(above) = index.checked_sub(len(&self.layers[layer])) {
            (layer, index) = (layer + 1, above);
        }
        (&self.layers[layer], index)
    }

    #[inline]
    fn at(&self, node: Node) -> (&Layer<'a>, usize) {
        self.locate(node, |layer| layer.declarations.len())
    }

    fn at_module(&self, module: ModuleId) -> (&Layer<'a>, usize) {
        self.locate(module, |layer| layer.revisions.len())
    }

    /// The fixed-size facts about `node`.
    #[inline]
    pub fn declaration(&self, node: Node) -> &Declaration {
        let (layer, index) = self.at(node);
        &layer.declarations[index]
    }

    /// Its name, with the prefix that makes it private.
    pub fn full_name(&self, node: Node) -> &str {
        let (layer, index) = self.at(node);
        layer.names.text(index)
    }

    /// Its name as users type it.
    pub fn name(&self, node: Node) -> &str {
        user_name(self.full_name(node))
    }

    /// The theorem that citing `node` cites: an alias's original, or a helper's holder.
    pub fn original(&self, node: Node) -> Node {
        let declaration = self.declaration(node);
        if matches!(declaration.role, Role::ALIAS | Role::HELPER) {
            declaration.origin
        } else {
            node
        }
    }

    /// The premises of a theorem. An alias points at its original instead.
    #[inline]
    pub fn premises(&self, node: Node) -> &[Node] {
        let (layer, index) = self.at(node);
        layer.premises.row(index)
    }

    /// The vocabulary that `node` mentions directly.
    #[inline]
    pub fn mentions(&self, node: Node) -> &[Node] {
        let (layer, index) = self.at(node);
        layer.mentions.row(index)
    }

    /// V and L of a theorem with nothing given, as stored when it was linked.
    #[inline]
    pub fn stored_lengths(&self, node: Node) -> (u32, u32) {
        let (layer, index) = self.at(node);
        (layer.proof_lines[index], layer.description_lengths[index])
    }

    /// The module that declares `node`.
    pub fn module_of(&self, node: Node) -> ModuleId {
        let before = |layer: &Layer| layer.module_ends.partition_point(|&end| end <= node);
        self.layers.iter().map(before).sum::<usize>() as ModuleId
    }

    /// The constants of `module`, in the order of its source.
    pub fn nodes(&self, module: ModuleId) -> Range<Node> {
        let end = |module| {
            let (layer, index) = self.at_module(module);
            layer.module_ends[index]
        };
        module.checked_sub(1).map_or(0, end)..end(module)
    }

    /// The name of `module` as a path, such as `Init/Core`.
    pub fn path(&self, module: ModuleId) -> &str {
        let (layer, index) = self.at_module(module);
        layer.paths.text(index)
    }

    /// The state in which `module` was linked.
    pub fn revision(&self, module: ModuleId) -> Revision {
        let (layer, index) = self.at_module(module);
        layer.revisions[index]
    }

    /// The modules that `module` imports directly.
    pub fn imports(&self, module: ModuleId) -> &[ModuleId] {
        let (layer, index) = self.at_module(module);
        layer.imports.row(index)
    }

    /// `modules` and all that they import, nearest first.
    pub fn closure(&self, modules: &[ModuleId]) -> Vec<ModuleId> {
        self.closure_within(modules, |_| true)
    }

    /// The same, without entering the modules that are not `allowed`.
    pub fn closure_within(
        &self,
        modules: &[ModuleId],
        allowed: impl Fn(ModuleId) -> bool + Sync,
    ) -> Vec<ModuleId> {
        graph::walk(&Imports(self, allowed), modules)
            .into_iter()
            .map(|(module, _)| module)
            .collect()
    }

    /// The constants that answer to `key`, in any module.
    pub fn find(&self, key: Key) -> impl Iterator<Item = Node> {
        self.layers.iter().flat_map(move |layer| index::find(&layer.index, key))
    }
}

struct Imports<'l, F>(&'l Library<'l>, F);

impl<F: Fn(ModuleId) -> bool + Sync> Graph for Imports<'_, F> {
    fn size(&self) -> usize {
        self.0.module_count()
    }

    fn edges(&self, module: ModuleId) -> &[ModuleId] {
        self.0.imports(module)
    }

    fn weight(&self, module: ModuleId) -> Option<u32> {
        self.1(module).then_some(0)
    }
}
