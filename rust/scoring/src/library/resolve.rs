//! What a name means to one module. Modules that are never imported together may declare the same
//! name, and a module's scores must not depend on which others happen to be loaded.

use std::cell::OnceCell;

use super::{Library, ModuleId, NOWHERE, Node};
use crate::facts::Key;

/// The library as `module` sees it.
pub struct Viewpoint<'l> {
    library: &'l Library<'l>,
    module: ModuleId,
    /// For each module, its place among this one's imports. Few modules ever need to ask.
    nearness: OnceCell<Vec<Option<u32>>>,
}

impl<'l> Viewpoint<'l> {
    pub fn new(library: &'l Library<'l>, module: ModuleId) -> Self {
        Self { library, module, nearness: OnceCell::new() }
    }

    fn nearness(&self, other: ModuleId) -> Option<u32> {
        self.nearness.get_or_init(|| {
            let mut nearness = vec![None; self.library.module_count()];
            for (module, place) in self.library.closure(&[self.module]).into_iter().zip(0..) {
                nearness[module as usize] = Some(place);
            }
            nearness
        })[other as usize]
    }

    /// The constant that `key` names, among those that are `current`.
    pub fn resolve(&self, key: Key, current: impl Fn(Node) -> bool) -> Node {
        let mut found = self.library.find(key).filter(|&node| current(node));
        let Some(first) = found.next() else { return NOWHERE };
        let Some(second) = found.next() else { return first };
        let rank = |node| Some((self.nearness(self.library.module_of(node))?, node));
        [first, second].into_iter().chain(found).filter_map(rank).min().map_or(NOWHERE, |n| n.1)
    }

    /// The twin of `node` in `dictionary`, or `node` itself if it has none yet.
    pub fn translate(&self, dictionary: u16, node: Node) -> Node {
        let wanted = (node, u32::from(dictionary));
        let home = self.library.module_of(node);
        let mut pairings = self.library.layers.iter().flat_map(|layer| {
            let start = layer.pairings.partition_point(|p| (p.source, p.dictionary) < wanted);
            layer.pairings[start..].iter().take_while(|p| (p.source, p.dictionary) == wanted)
        });
        let visible = pairings.find(|p| p.module == home || self.nearness(p.module).is_some());
        visible.map_or(node, |pairing| pairing.target)
    }
}
