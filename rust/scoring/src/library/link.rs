//! Links the facts of some modules into a new layer, and stores their scores in it.

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use rayon::prelude::*;

use super::lengths::{self, Given};
use super::premises::References;
use super::resolve::Viewpoint;
use super::{Layer, Library, ModuleId, NOWHERE, Node, Pairing, Revision, index, origins};
use crate::error::{Error, Result};
use crate::facts::{Facts, Flags, Premises, Role, text_key};
use crate::graph::{self, Plain};

/// The most constants that a library can number.
const MOST_NODES: usize = 1 << 30;

/// A module to be linked.
pub struct Unlinked<'a> {
    /// Its name as a path.
    pub path: &'a str,
    /// Its state.
    pub revision: Revision,
    /// Its direct imports, by the numbers that they have or are about to get.
    pub imports: Vec<ModuleId>,
    /// Its facts.
    pub facts: Facts<'a>,
}

/// Puts `modules` on top of `library`, of whose own modules only those marked `current` count.
pub fn link(
    library: &mut Library,
    current: &[bool],
    modules: &[Unlinked],
    view: Premises,
    progress: &dyn Progress,
) -> Result<()> {
    let (first, first_module) = (library.size() as Node, library.module_count() as ModuleId);
    let added: usize = modules.iter().map(|module| module.facts.declarations.len()).sum();
    if library.size() + added > MOST_NODES {
        return Err(Error::TooLarge(MOST_NODES));
    }
    progress.stage("Linking", modules.len());
    library.layers.push(declare(modules, first));
    let is_current = |node| node >= first || current[library.module_of(node) as usize];
    let resolve = |(index, module): (usize, &Unlinked)| {
        progress.check_cancelled()?;
        progress.step();
        let id = first_module + index as ModuleId;
        let (viewpoint, own) = (Viewpoint::new(library, id), library.nodes(id));
        let foreign = module.facts.keys[own.len()..].iter();
        Ok(own.chain(foreign.map(|&key| viewpoint.resolve(key, is_current))).collect())
    };
    let nodes: Vec<Vec<Node>> =
        modules.par_iter().enumerate().map(resolve).collect::<Result<_>>()?;
    let mut linker = Linker { library, modules, nodes, first, first_module };
    linker.settle();
    progress.check_cancelled()?;
    linker.connect(view);
    progress.check_cancelled()?;
    linker.measure(progress)
}

/// A layer that knows its modules and the names in them, and nothing else yet.
fn declare(modules: &[Unlinked], first: Node) -> Layer<'static> {
    let facts = || modules.iter().map(|module| &module.facts);
    let names = Ragged::concat(facts().map(|facts| &facts.names));
    let keys = facts().flat_map(|facts| &facts.keys[..facts.declarations.len()]);
    let entries: Vec<_> = (keys.zip(first..).enumerate())
        .flat_map(|(row, (&key, node))| {
            [key, text_key(names.row(row))].map(|key| index::Entry { key, node })
        })
        .collect();
    let ends = facts().scan(first, |end, facts| {
        *end += facts.declarations.len() as Node;
        Some(*end)
    });
    Layer {
        paths: modules.iter().map(|module| module.path.bytes()).collect(),
        revisions: modules.iter().map(|module| module.revision).collect(),
        imports: modules.iter().map(|module| module.imports.iter().copied()).collect(),
        module_ends: ends.collect(),
        declarations: facts().flat_map(|facts| facts.declarations.iter().copied()).collect(),
        index: index::build(&entries),
        names,
        ..Layer::default()
    }
}

struct Linker<'l, 'a> {
    library: &'l mut Library<'a>,
    modules: &'l [Unlinked<'l>],
    /// For each module, the constant behind each of its keys.
    nodes: Vec<Vec<Node>>,
    first: Node,
    first_module: ModuleId,
}

impl<'l, 'a> Linker<'l, 'a> {
    fn top(&mut self) -> &mut Layer<'a> {
        let top = self.library.layers.len() - 1;
        &mut self.library.layers[top]
    }

    /// One of the lists in the facts, for the whole layer, with the constants that `keep` accepts.
    fn resolved(
        &self,
        list: impl Fn(&'l Facts<'l>) -> &'l Ragged<'l, u32> + Sync,
        keep: impl Fn(Node) -> bool + Sync,
    ) -> Ragged<'static, Node> {
        let part = |(module, nodes): (&'l Unlinked<'l>, &Vec<Node>)| {
            let kept: Vec<_> =
                nodes.iter().map(|&n| (n != NOWHERE && keep(n)).then_some(n)).collect();
            let rows = list(&module.facts).rows();
            rows.map(|row| row.iter().filter_map(|&key| kept[key as usize])).collect()
        };
        let parts: Vec<Ragged<Node>> = self.modules.par_iter().zip(&self.nodes).map(part).collect();
        Ragged::concat(parts.iter())
    }

    fn settle(&mut self) {
        let (mut origins, mut pairings) = (Vec::new(), Vec::new());
        for ((unlinked, nodes), module) in
            self.modules.iter().zip(&self.nodes).zip(self.first_module..)
        {
            origins.extend(unlinked.facts.declarations.iter().map(|d| nodes[d.origin as usize]));
            pairings.extend(unlinked.facts.translations.iter().map(|t| Pairing {
                source: nodes[t.source as usize],
                target: nodes[t.target as usize],
                dictionary: t.dictionary,
                module,
            }));
        }
        pairings.retain(|pairing| pairing.source != NOWHERE && pairing.target != NOWHERE);
        pairings.sort_unstable();
        let top = self.top();
        top.pairings = pairings.into();
        top.declarations.to_mut().iter_mut().zip(origins).for_each(|(d, origin)| d.origin = origin);
        let first = self.first;
        for (node, declaration) in origins::settle(self.library, first) {
            self.top().declarations.to_mut()[(node - first) as usize] = declaration;
        }
    }

    fn connect(&mut self, view: Premises) {
        let library = &*self.library;
        let mentions =
            self.resolved(|facts| &facts.mentions, |n| library.declaration(n).role.is_vocabulary());
        let uses = self.resolved(|facts| &facts.uses, |_| true);
        let cited = self.resolved(|facts| &facts.cited, |_| true);
        let rows = if view == Premises::Term { &uses } else { &cited };
        let references = References { library, view, first: self.first, rows };
        let part = |module| {
            let viewpoint = Viewpoint::new(library, module);
            library.nodes(module).map(|node| references.premises(&viewpoint, node)).collect()
        };
        let modules = self.first_module..library.module_count() as ModuleId;
        let parts: Vec<Ragged<Node>> = modules.into_par_iter().map(part).collect();
        let premises = Ragged::concat(parts.iter());

        self.spread(Flags::SORRY, Flags::SORRY, &[&uses]);
        self.spread(Flags::NO_SOURCE, Flags::APPROXIMATE, &[&premises, &mentions]);
        let top = self.top();
        (top.premises, top.mentions) = (premises, mentions);
    }

    /// Sets `effect` on all that reaches, along `edges`, a constant with `cause` or `effect`.
    fn spread(&mut self, cause: Flags, effect: Flags, edges: &[&Ragged<Node>]) {
        let (library, first) = (&*self.library, self.first);
        let size = library.size() - first as usize;
        let marked = |node| library.declaration(node).flags.has(cause.with(effect, true));
        let targets =
            |row: u32| edges.iter().flat_map(move |edges| edges.row(row as usize)).copied();
        let seeds: Vec<_> = (0..size as u32)
            .into_par_iter()
            .filter(|&row| marked(first + row) || targets(row).any(|n| n < first && marked(n)))
            .collect();
        if seeds.is_empty() {
            return;
        }
        let users = Ragged::group(size, || {
            (0..size as u32).flat_map(|row| {
                targets(row).filter_map(move |n| Some((n.checked_sub(first)?, row)))
            })
        });
        let reached = graph::walk(&Plain { edges: &users, weights: &vec![0; size] }, &seeds);
        let declarations = self.top().declarations.to_mut();
        for (row, _) in reached {
            let flags = &mut declarations[row as usize].flags;
            *flags = flags.with(effect, true);
        }
    }

    fn measure(&mut self, progress: &dyn Progress) -> Result<()> {
        let (library, first) = (&*self.library, self.first);
        let all = first..library.size() as Node;
        let is_scored = |&node: &Node| Role::is_scored(library.declaration(node).role);
        let theorems: Vec<_> = all.clone().filter(is_scored).collect();
        let column = |values: Vec<u32>| {
            let mut column = vec![0; all.len()];
            theorems.iter().zip(values).for_each(|(node, v)| column[(node - first) as usize] = v);
            column.into()
        };
        let nothing = Given::default();
        let proof_lines = column(lengths::proof_lines(library, &nothing, &theorems, progress)?);
        let lengths = column(lengths::description_lengths(library, &nothing, &theorems, progress)?);
        let top = self.top();
        (top.proof_lines, top.description_lengths) = (proof_lines, lengths);
        Ok(())
    }
}
