//! Links the facts of some modules into a new layer, and stores their scores in it.

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use rayon::prelude::*;

use super::ids::UNRESOLVED;
use super::layer::{Totals, TwinEntry};
use super::lengths::{self, Given};
use super::premises::{Edges, References};
use super::resolve::Resolver;
use super::{Layer, Library, ModuleId, Node, PackageId, Revision, index, origins};
use crate::error::{Error, Result};
use crate::facts::{Facts, Flags, Premises, Role, text_key};
use crate::graph::{self, ArrayGraph};

/// The maximum number of constants in a library.
const MAX_NODES: usize = 1 << 30;

/// A module to be linked.
pub struct UnlinkedModule<'a> {
    /// The module's name as a path, such as `Init/Core`.
    pub path: &'a str,
    /// The module's package.
    pub package: PackageId,
    /// The module's version.
    pub revision: Revision,
    /// The module's direct imports, by the numbers that they have or are about to get.
    pub imports: Vec<ModuleId>,
    /// The module's facts.
    pub facts: Facts<'a>,
}

/// Links `modules` as a new top layer of `library`. Names resolve to those modules, and to the
/// library's own that are marked `current`.
pub fn link(
    library: &mut Library,
    current: &[bool],
    modules: &[UnlinkedModule],
    premise_source: Premises,
    progress: &dyn Progress,
) -> Result<()> {
    let (first, first_module) = (library.size() as Node, library.module_count() as ModuleId);
    let added: usize = modules.iter().map(|module| module.facts.declarations.len()).sum();
    if library.size() + added > MAX_NODES {
        return Err(Error::TooLarge(MAX_NODES));
    }
    progress.stage("Linking", modules.len());
    library.layers.push(new_layer(modules, first));
    let is_current = |node| node >= first || current[library.module_of(node) as usize];
    let resolve = |(index, module): (usize, &UnlinkedModule)| {
        progress.check_cancelled()?;
        progress.step();
        let id = first_module + index as ModuleId;
        let (resolver, own) = (Resolver::new(library, id), library.nodes(id));
        let foreign = module.facts.keys[own.len()..].iter();
        Ok(own.chain(foreign.map(|&key| resolver.resolve(key, is_current))).collect())
    };
    let nodes: Vec<Vec<Node>> =
        modules.par_iter().enumerate().map(resolve).collect::<Result<_>>()?;
    let mut linker = Linker { library, modules, nodes, first, first_module };
    linker.resolve_origins();
    progress.check_cancelled()?;
    linker.resolve_edges(premise_source);
    progress.check_cancelled()?;
    linker.store_lengths(progress)?;
    if linker.library.layers.len() == 1 {
        linker.top().totals = Totals::of(linker.library);
    }
    Ok(())
}

/// A layer with the declarations and names of `modules`, but no edges or scores yet. Its first
/// constant gets the number `first`.
fn new_layer(modules: &[UnlinkedModule], first: Node) -> Layer<'static> {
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
        packages: modules.iter().map(|module| module.package).collect(),
        imports: modules.iter().map(|module| module.imports.iter().copied()).collect(),
        module_ends: ends.collect(),
        declarations: facts().flat_map(|facts| facts.declarations.iter().copied()).collect(),
        index: index::build(&entries),
        names,
        ..Layer::default()
    }
}

/// Fills in the top layer of a library, whose first constant is `first`.
struct Linker<'l, 'a> {
    library: &'l mut Library<'a>,
    modules: &'l [UnlinkedModule<'l>],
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

    /// The `list` of every module's facts, with keys resolved to the constants that `keep` accepts.
    fn resolve_lists(
        &self,
        list: impl Fn(&'l Facts<'l>) -> &'l Ragged<'l, u32> + Sync,
        keep: impl Fn(Node) -> bool + Sync,
    ) -> Ragged<'static, Node> {
        let part = |(module, nodes): (&'l UnlinkedModule<'l>, &Vec<Node>)| {
            let kept: Vec<_> =
                nodes.iter().map(|&n| (n != UNRESOLVED && keep(n)).then_some(n)).collect();
            let rows = list(&module.facts).rows();
            rows.map(|row| row.iter().filter_map(|&key| kept[key as usize])).collect()
        };
        let parts: Vec<Ragged<Node>> = self.modules.par_iter().zip(&self.nodes).map(part).collect();
        Ragged::concat(parts.iter())
    }

    /// Resolves the dictionaries of twins, and the origin of each alias, helper and twin.
    fn resolve_origins(&mut self) {
        let (mut origins, mut twins) = (Vec::new(), Vec::new());
        for ((unlinked, nodes), module) in
            self.modules.iter().zip(&self.nodes).zip(self.first_module..)
        {
            origins.extend(unlinked.facts.declarations.iter().map(|d| nodes[d.origin as usize]));
            twins.extend(unlinked.facts.translations.iter().map(|t| TwinEntry {
                source: nodes[t.source as usize],
                target: nodes[t.target as usize],
                dictionary: t.dictionary,
                module,
            }));
        }
        twins.retain(|entry| entry.source != UNRESOLVED && entry.target != UNRESOLVED);
        twins.sort_unstable();
        let top = self.top();
        top.twins = twins.into();
        top.declarations.to_mut().iter_mut().zip(origins).for_each(|(d, origin)| d.origin = origin);
        let first = self.first;
        for (node, declaration) in origins::resolve(self.library, first) {
            self.top().declarations.to_mut()[(node - first) as usize] = declaration;
        }
    }

    /// Resolves premises and mentions, and propagates flags along them.
    fn resolve_edges(&mut self, premise_source: Premises) {
        let library = &*self.library;
        let mentions = self.resolve_lists(
            |facts| &facts.mentions,
            |n| library.declaration(n).role.is_vocabulary(),
        );
        let uses = self.resolve_lists(|facts| &facts.uses, |_| true);
        let cited = self.resolve_lists(|facts| &facts.cited, |_| true);
        let (first, modules) = (self.first, self.first_module..library.module_count() as ModuleId);
        let references = References { library, premise_source, first, cited: &cited, uses: &uses };
        let part = |module| {
            let resolver = Resolver::new(library, module);
            let mut part = (Ragged::default(), Ragged::default(), Vec::new());
            for node in library.nodes(module) {
                let Edges { premises, lemmas, found_count } =
                    references.edges(&resolver, module, node);
                part.0.push(premises);
                part.1.push(lemmas);
                part.2.push(found_count);
            }
            part
        };
        let parts: Vec<_> = modules.into_par_iter().map(part).collect();
        let premises = Ragged::concat(parts.iter().map(|part| &part.0));
        let lemmas = Ragged::concat(parts.iter().map(|part| &part.1));
        let found_counts = parts.iter().flat_map(|part| &part.2).copied().collect();
        // Lean's record of axioms can miss what a mutual inductive type rests on. A generated constant
        // also mentions the declaration around it, on which it need not depend.
        let written: Ragged<Node> = (mentions.rows().zip(first..))
            .map(|(row, node)| {
                let is_written = library.declaration(node).role != Role::GENERATED;
                row.iter().copied().filter(move |_| is_written)
            })
            .collect();

        self.propagate_flag(Flags::SORRY, Flags::SORRY, &[&uses, &written]);
        self.propagate_flag(Flags::AXIOM, Flags::RESTS_ON_AXIOM, &[&uses]);
        self.propagate_flag(Flags::ESTIMATED, Flags::APPROXIMATE, &[&premises, &mentions]);
        let is_route =
            |&node: &Node| self.library.declaration(node).flags.has(Flags::RESTS_ON_AXIOM);
        let routes = uses.rows().map(|row| row.iter().copied().filter(is_route)).collect();
        let top = self.top();
        (top.premises, top.mentions, top.routes_to_axioms) = (premises, mentions, routes);
        (top.lemmas, top.found_counts) = (lemmas, found_counts);
    }

    /// Sets `effect` on each constant that reaches, along `edges`, one with `cause` or `effect`.
    fn propagate_flag(&mut self, cause: Flags, effect: Flags, edges: &[&Ragged<Node>]) {
        let (library, first) = (&*self.library, self.first);
        let size = library.size() - first as usize;
        let has_flag = |node| library.declaration(node).flags.has(cause.with(effect, true));
        let targets =
            |row: u32| edges.iter().flat_map(move |edges| edges.row(row as usize)).copied();
        let seeds: Vec<_> = (0..size as u32)
            .into_par_iter()
            .filter(|&row| has_flag(first + row) || targets(row).any(|n| n < first && has_flag(n)))
            .collect();
        if seeds.is_empty() {
            return;
        }
        let users = Ragged::group(size, || {
            (0..size as u32).flat_map(|row| {
                targets(row).filter_map(move |n| Some((n.checked_sub(first)?, row)))
            })
        });
        let reached = graph::walk(&ArrayGraph { edges: &users, weights: &vec![0; size] }, &seeds);
        let declarations = self.top().declarations.to_mut();
        for (row, _) in reached {
            let flags = &mut declarations[row as usize].flags;
            *flags = flags.with(effect, true);
        }
    }

    /// Computes and stores each theorem's V and L with nothing given.
    fn store_lengths(&mut self, progress: &dyn Progress) -> Result<()> {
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
