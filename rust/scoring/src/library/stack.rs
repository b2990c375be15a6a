//! A library as a stack of layers, and the queries that look through all of them.

use std::ops::Range;

use super::{Layer, ModuleId, Node, PackageId, Revision, index};
use crate::facts::{Declaration, Flags, Key, Role, user_name};
use crate::graph::{self, Graph};

/// Linked modules. Outdated versions of a module may be among them, so callers keep a list of the
/// current ones.
#[derive(Clone, Default)]
pub struct Library<'a> {
    pub(super) layers: Vec<Layer<'a>>,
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

    /// The layer that holds item `index`, and the item's index in it. `len` counts a layer's items.
    #[inline]
    fn locate(&self, index: u32, len: impl Fn(&Layer) -> usize) -> (&Layer<'a>, usize) {
        let (mut layer, mut index) = (0, index as usize);
        while let Some(above) = index.checked_sub(len(&self.layers[layer])) {
            (layer, index) = (layer + 1, above);
        }
        (&self.layers[layer], index)
    }

    #[inline]
    fn locate_node(&self, node: Node) -> (&Layer<'a>, usize) {
        self.locate(node, |layer| layer.declarations.len())
    }

    fn locate_module(&self, module: ModuleId) -> (&Layer<'a>, usize) {
        self.locate(module, |layer| layer.revisions.len())
    }

    /// The fixed-size facts about `node`.
    #[inline]
    pub fn declaration(&self, node: Node) -> &Declaration {
        let (layer, index) = self.locate_node(node);
        &layer.declarations[index]
    }

    /// The name of `node`, with the prefix that makes it private.
    pub fn full_name(&self, node: Node) -> &str {
        let (layer, index) = self.locate_node(node);
        layer.names.text(index)
    }

    /// The name of `node` as users type it.
    pub fn name(&self, node: Node) -> &str {
        user_name(self.full_name(node))
    }

    /// Whether `node` is private.
    pub fn is_private(&self, node: Node) -> bool {
        self.name(node).len() < self.full_name(node).len()
    }

    /// Whether `to_additive` or `to_dual` made `node`.
    pub fn is_twin(&self, node: Node) -> bool {
        self.declaration(node).flags.has(Flags::TWIN)
    }

    /// The theorem that a citation of `node` counts for: an alias's original, the theorem that
    /// contains a helper, or else `node` itself.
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
        let (layer, index) = self.locate_node(node);
        layer.premises.row(index)
    }

    /// The earlier theorems of its own package that a theorem cites, or that automation found for it.
    #[inline]
    pub fn lemmas(&self, node: Node) -> &[Node] {
        let (layer, index) = self.locate_node(node);
        layer.lemmas.row(index)
    }

    /// How many of the [`Self::lemmas`] of `node` automation found.
    pub fn found_count(&self, node: Node) -> u32 {
        let (layer, index) = self.locate_node(node);
        layer.found_counts[index]
    }

    /// The constants that `node` uses, and that are or rest on an axiom that is not standard.
    pub fn routes_to_axioms(&self, node: Node) -> &[Node] {
        let (layer, index) = self.locate_node(node);
        layer.routes_to_axioms.row(index)
    }

    /// The vocabulary that `node` mentions directly.
    #[inline]
    pub fn mentions(&self, node: Node) -> &[Node] {
        let (layer, index) = self.locate_node(node);
        layer.mentions.row(index)
    }

    /// V and L of a theorem with nothing given, as stored when it was linked.
    #[inline]
    pub fn stored_lengths(&self, node: Node) -> (u32, u32) {
        let (layer, index) = self.locate_node(node);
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
            let (layer, index) = self.locate_module(module);
            layer.module_ends[index]
        };
        module.checked_sub(1).map_or(0, end)..end(module)
    }

    /// The name of `module` as a path, such as `Init/Core`.
    pub fn path(&self, module: ModuleId) -> &str {
        let (layer, index) = self.locate_module(module);
        layer.paths.text(index)
    }

    /// The package that holds `module`.
    pub fn package(&self, module: ModuleId) -> PackageId {
        let (layer, index) = self.locate_module(module);
        layer.packages[index]
    }

    /// The version of `module` that was linked.
    pub fn revision(&self, module: ModuleId) -> Revision {
        let (layer, index) = self.locate_module(module);
        layer.revisions[index]
    }

    /// The modules that `module` imports directly.
    pub fn imports(&self, module: ModuleId) -> &[ModuleId] {
        let (layer, index) = self.locate_module(module);
        layer.imports.row(index)
    }

    /// `modules` and all that they import, nearest first.
    pub fn closure(&self, modules: &[ModuleId]) -> Vec<ModuleId> {
        self.closure_within(modules, |_| true)
    }

    /// `modules` and all that they import, nearest first, skipping those that are not `allowed`.
    pub fn closure_within(
        &self,
        modules: &[ModuleId],
        allowed: impl Fn(ModuleId) -> bool + Sync,
    ) -> Vec<ModuleId> {
        graph::walk(&ImportGraph { library: self, allowed }, modules)
            .into_iter()
            .map(|(module, _)| module)
            .collect()
    }

    /// The constants with this `key`, in any module.
    pub fn find(&self, key: Key) -> impl Iterator<Item = Node> {
        self.layers.iter().flat_map(move |layer| index::find(&layer.index, key))
    }
}

/// The graph of imports among the modules that are `allowed`.
struct ImportGraph<'l, F> {
    library: &'l Library<'l>,
    allowed: F,
}

impl<F: Fn(ModuleId) -> bool + Sync> Graph for ImportGraph<'_, F> {
    fn size(&self) -> usize {
        self.library.module_count()
    }

    fn edges(&self, module: ModuleId) -> &[ModuleId] {
        self.library.imports(module)
    }

    fn weight(&self, module: ModuleId) -> Option<u32> {
        (self.allowed)(module).then_some(0)
    }
}
