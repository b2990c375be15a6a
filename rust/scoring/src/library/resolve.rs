//! Resolves names from within one module. Modules that are never imported together may declare the
//! same name, and a module's scores must not depend on which others happen to be loaded.

use std::cell::OnceCell;

use super::ids::UNRESOLVED;
use super::{Library, ModuleId, Node};
use crate::facts::Key;

/// Looks up names and twins as `module` sees them.
pub struct Resolver<'l> {
    library: &'l Library<'l>,
    module: ModuleId,
    /// For each module, its rank among this one's imports, nearest first. It is computed on demand,
    /// since few modules need it.
    import_rank: OnceCell<Vec<Option<u32>>>,
}

impl<'l> Resolver<'l> {
    pub fn new(library: &'l Library<'l>, module: ModuleId) -> Self {
        Self { library, module, import_rank: OnceCell::new() }
    }

    fn import_rank(&self, other: ModuleId) -> Option<u32> {
        self.import_rank.get_or_init(|| {
            let mut import_rank = vec![None; self.library.module_count()];
            for (module, place) in self.library.closure(&[self.module]).into_iter().zip(0..) {
                import_rank[module as usize] = Some(place);
            }
            import_rank
        })[other as usize]
    }

    /// The current constant that `key` names, or [`UNRESOLVED`]. Of several, the one in the nearest
    /// import wins.
    pub fn resolve(&self, key: Key, is_current: impl Fn(Node) -> bool) -> Node {
        let mut found = self.library.find(key).filter(|&node| is_current(node));
        let Some(first) = found.next() else { return UNRESOLVED };
        let Some(second) = found.next() else { return first };
        let rank = |node| Some((self.import_rank(self.library.module_of(node))?, node));
        [first, second].into_iter().chain(found).filter_map(rank).min().map_or(UNRESOLVED, |n| n.1)
    }

    /// The twin of `node` in `dictionary`, or `node` itself if it has none yet.
    pub fn translate(&self, dictionary: u16, node: Node) -> Node {
        let wanted = (node, u32::from(dictionary));
        let own_module = self.library.module_of(node);
        let mut twins = self.library.layers.iter().flat_map(|layer| {
            let start = layer.twins.partition_point(|p| (p.source, p.dictionary) < wanted);
            layer.twins[start..].iter().take_while(|p| (p.source, p.dictionary) == wanted)
        });
        let visible =
            twins.find(|p| p.module == own_module || self.import_rank(p.module).is_some());
        visible.map_or(node, |entry| entry.target)
    }
}
