//! Looks through the changed declarations for what a reviewer should see.

use std::collections::hash_map::Entry;

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use interesting_scoring::facts::{Flags, Key, Role, text_key};
use interesting_scoring::graph::{self, ArrayGraph};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::{self, Given};
use interesting_scoring::statements::Relation;
use rustc_hash::FxHashMap;

use super::changes::{Change, Changed};
use super::duplicates;
use super::findings::{Evidence, Reference};
use crate::Project;
use crate::error::Result;
use crate::formats::ilean;

/// Each declaration of `changed` that a reviewer should look at, and why.
pub fn gather(
    project: &Project,
    changed: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<(Node, Evidence)>> {
    let library = project.library();
    let reference = |node| Reference {
        name: library.name(node).into(),
        module: project.module_name(library.module_of(node)).into(),
        line: library.declaration(node).line,
    };
    let is_theorem = |c: &&Changed| library.declaration(c.node).role == Role::THEOREM;
    let theorems: Vec<_> = changed.iter().copied().filter(is_theorem).collect();
    let mut found = Vec::new();

    for &&Changed { node, .. } in changed.iter().filter(|c| has_sorry(library, c.node)) {
        found.push((node, Evidence::Sorry { through: sorry_source(library, node).map(reference) }));
    }
    let new: Vec<_> = theorems.iter().copied().filter(|c| c.change != Change::Proof).collect();
    for (changed, related) in new.iter().zip(duplicates::find(project, &new, progress)?) {
        found.extend(related.map(|(relation, other)| match relation {
            Relation::Duplicate => (changed.node, Evidence::Duplicate { of: reference(other) }),
            Relation::Instance => (changed.node, Evidence::Instance { of: reference(other) }),
        }));
    }
    found.extend(
        unused_private(project, &theorems)?.into_iter().map(|n| (n, Evidence::UnusedPrivate)),
    );
    found.extend(changed_statements(project, &theorems, progress)?);
    Ok(found)
}

fn has_sorry(library: &Library, node: Node) -> bool {
    library.declaration(node).flags.has(Flags::SORRY)
}

/// The nearest dependency of `node` that depends on `sorry` though none of its premises does.
fn sorry_source(library: &Library, node: Node) -> Option<Node> {
    let is_source = |&theorem: &Node| {
        has_sorry(library, theorem)
            && !library.premises(theorem).iter().any(|&p| has_sorry(library, p))
    };
    let below = || scores::expansion(library, &Given::default(), node).into_iter().map(|s| s.node);
    if is_source(&node) { None } else { below().find(is_source) }
}

/// The private lemmas that nothing cites. Lean can use an instance, or a lemma with an attribute,
/// without leaving a trace, so those are never reported.
fn unused_private(project: &Project, theorems: &[&Changed]) -> Result<Vec<Node>> {
    let library = project.library();
    let candidates = theorems.iter().filter(|Changed { node, item, .. }| {
        item.is_marked("private")
            && item.keyword != "instance"
            && !item.header.contains("@[")
            && !library.declaration(*node).flags.has(Flags::TWIN)
    });
    let candidates: Vec<_> = candidates.collect();
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let users = scores::users(library, &project.all);
    let mut citations = FxHashMap::default();
    let mut unused = Vec::new();
    for &&Changed { node, ref item, .. } in
        candidates.into_iter().filter(|c| users[c.node as usize] == 0)
    {
        let module = library.module_of(node);
        if let Entry::Vacant(entry) = citations.entry(module) {
            let lines: &mut FxHashMap<Key, Vec<u32>> = entry.insert(FxHashMap::default());
            for (position, key) in ilean::read(&project.module(module).files.built("ilean"))? {
                lines.entry(key).or_default().push(position.line + 1);
            }
        }
        // A proof by recursion cites itself.
        let cited = citations[&module].get(&text_key(library.full_name(node)));
        if cited.into_iter().flatten().all(|line| item.lines.contains(line)) {
            unused.push(node);
        }
    }
    Ok(unused)
}

/// The theorems whose statements changed, each with the theorems that depend on it.
fn changed_statements(
    project: &Project,
    theorems: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<(Node, Evidence)>> {
    let library = project.library();
    let is_own = |c: &Changed| !library.declaration(c.node).flags.has(Flags::TWIN);
    let changed_statements =
        Vec::from_iter(theorems.iter().filter_map(|changed| match &changed.change {
            Change::Statement(before) if is_own(changed) => Some((changed, before)),
            _ => None,
        }));
    if changed_statements.is_empty() {
        return Ok(Vec::new());
    }
    let citing = scores::theorems(library, &project.all, true);
    let citing = || citing.iter().filter(|&&n| library.declaration(n).role == Role::THEOREM);
    let edges = &Ragged::group(library.size(), || {
        citing().flat_map(|&user| library.premises(user).iter().map(move |&p| (p, user)))
    });
    let roots: Vec<_> = changed_statements.iter().map(|(changed, _)| changed.node).collect();
    let sizes =
        graph::reach_sums(&ArrayGraph { edges, weights: &vec![1; edges.len()] }, &roots, progress)?;
    let evidence = |((changed, before), size): ((&&Changed, &String), u32)| {
        let users = edges.row(changed.node as usize).iter().map(|&user| library.name(user).into());
        let mut users: Vec<String> = users.collect();
        users.sort_unstable();
        let (before, after) = (before.clone(), changed.item.written.clone());
        (changed.node, Evidence::ChangedStatement { before, after, users, dependents: size - 1 })
    };
    Ok(changed_statements.into_iter().zip(sizes).map(evidence).collect())
}
