//! Reads the text of declarations: what follows the name up to the proof, and the proof.

use interesting_base::progress::Progress;
use interesting_scoring::facts::Flags;
use interesting_scoring::facts::wire::{self, Reader};
use interesting_scoring::library::{ModuleId, Node};
use interesting_scoring::source::{Item, docstrings, one_line, outline};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::project::Project;

type Texts = FxHashMap<Node, String>;

fn declarations(source: &str) -> Vec<Item<'_>> {
    outline(source).into_iter().filter(|item| !item.written.is_empty()).collect()
}

impl Project {
    /// Calls `read` in parallel for each module, with those of `nodes` that it declares, sorted.
    fn by_module(
        &self,
        nodes: &[Node],
        read: impl Fn(ModuleId, &[Node]) -> Result<Texts> + Sync,
    ) -> Result<Texts> {
        let mut nodes = nodes.to_vec();
        nodes.sort_unstable();
        let module = |node: &Node| self.library().module_of(*node);
        let parts = nodes.par_chunk_by(|a, b| module(a) == module(b));
        let found: Vec<_> = parts.map(|own| read(module(&own[0]), own)).collect::<Result<_>>()?;
        Ok(found.into_iter().flatten().collect())
    }

    /// The source text of each of `nodes` that has one, preceded by its section variables.
    pub fn source_texts(&self, nodes: &[Node]) -> Result<Texts> {
        self.source_parts(nodes, |item| &item.written)
    }

    /// The proof of each of `nodes` that has one in the source, from its `:=`, `where` or first `|`.
    pub fn source_proofs(&self, nodes: &[Node]) -> Result<Texts> {
        let mut proofs = self.source_parts(nodes, |item| item.written_proof)?;
        proofs.retain(|_, proof| !proof.is_empty());
        Ok(proofs)
    }

    /// The keyword that declares each of `nodes` that has a source, such as `def`.
    pub fn source_keywords(&self, nodes: &[Node]) -> Result<Texts> {
        self.source_parts(nodes, |item| item.keyword)
    }

    fn source_parts(&self, nodes: &[Node], part: for<'i> fn(&'i Item) -> &'i str) -> Result<Texts> {
        self.by_module(nodes, |module, nodes| {
            let source = self.module(module).files.read_source()?.unwrap_or_default();
            let items = declarations(&source);
            let text = |&node: &Node| Some((node, part(self.item(&items, node)?).into()));
            Ok(nodes.iter().filter_map(text).collect())
        })
    }

    /// The source text and the docstring of each of `nodes`, which belong to `module`. Either may
    /// be empty.
    pub fn source_texts_with_docstrings(
        &self,
        module: ModuleId,
        nodes: &[Node],
    ) -> Result<Vec<(String, String)>> {
        let source = self.module(module).files.read_source()?.unwrap_or_default();
        let (items, docstrings) = (declarations(&source), docstrings(&source));
        let with_docstring = |item: &Item| {
            let docstring = docstrings.get(&item.lines.start).copied().unwrap_or_default();
            (item.written.clone(), docstring.to_owned())
        };
        Ok(nodes
            .iter()
            .map(|&node| self.item(&items, node).map(with_docstring).unwrap_or_default())
            .collect())
    }

    /// The item among `items` that declares `node`.
    fn item<'i>(&self, items: &'i [Item<'i>], node: Node) -> Option<&'i Item<'i>> {
        let declaration = self.library().declaration(node);
        let after = items.partition_point(|item| item.lines.start <= declaration.line);
        items[..after].last().filter(|item| match &item.name {
            Some(name) => name == self.library().name(node),
            None => item.lines.contains(&declaration.line) && !declaration.flags.has(Flags::TWIN),
        })
    }

    /// The text of each of `nodes` as Lean prints it. This is slow, since it imports each module.
    pub fn printed_texts(&self, nodes: &[Node], progress: &dyn Progress) -> Result<Texts> {
        progress.stage("Printing what has no source", nodes.len());
        self.by_module(nodes, |module, nodes| {
            let reply = self.extractor.printed(&self.module(module).files, progress)?;
            let text = |(key, text)| {
                let node =
                    self.library().find(key).find(|node| nodes.binary_search(node).is_ok())?;
                progress.step();
                Some((node, one_line(text)))
            };
            Ok(wire::decode(&reply, Reader::printed)?.into_iter().filter_map(text).collect())
        })
    }
}
