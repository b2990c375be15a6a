//! Looks through the changed declarations for what a reviewer should see.

use std::collections::hash_map::Entry;

use interesting_base::progress::Progress;
use interesting_scoring::facts::{Flags, Key, Role, text_key};
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::{self, Given};
use interesting_scoring::source::words;
use interesting_scoring::statements::Relation;
use rustc_hash::FxHashMap;

use super::changes::{Change, Changed, Removed};
use super::findings::{Evidence, Finding, Reference};
use super::{axioms, dependents, duplicates};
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
    found.extend(dependents::of_statements(project, changed, progress)?);
    found.extend(dependents::of_definitions(project, changed, progress)?);
    for changed in changed.iter().filter(|c| library.declaration(c.node).role != Role::ALIAS) {
        let axioms = axioms::newly_used(library, changed).into_iter();
        let axioms = Vec::from_iter(axioms.map(|axiom| library.name(axiom).to_owned()));
        found.extend((!axioms.is_empty()).then_some((changed.node, Evidence::Axiom { axioms })));
    }
    Ok(found)
}

/// The finding about `removed`, if other projects may have used it, and have no warning and no
/// theorem of that name from elsewhere.
pub fn of_removal(project: &Project, removed: &Removed) -> Option<Finding> {
    let &Removed { ref item, file, renamed_to, made_private } = removed;
    let (library, name) = (project.library(), item.name.clone()?);
    let is_public = !item.is_marked("private")
        && (item.is_marked("public")
            || words(&file.before).next() != Some("module")
            || file.before.contains("public section"));
    let is_elsewhere = |node| !library.is_private(node) && project.scope().contains(node);
    if !is_public || item.is_marked("deprecated") || library.find(text_key(&name)).any(is_elsewhere)
    {
        return None;
    }
    let evidence = Evidence::Removed {
        renamed_to: renamed_to.map(|node| library.name(node).into()),
        made_private,
    };
    Some(match renamed_to {
        Some(node) => Finding { name, ..Finding::about(project, node, evidence) },
        None => Finding { name, file: file.path.clone(), line: item.lines.start, evidence },
    })
}

impl Finding {
    /// The finding about the declaration `node` of `project`.
    pub fn about(project: &Project, node: Node, evidence: Evidence) -> Self {
        let library = project.library();
        Self {
            name: library.name(node).into(),
            file: project.module_file(library.module_of(node)).unwrap_or_default().into(),
            line: library.declaration(node).line,
            evidence,
        }
    }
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
    let users = project.users();
    let mut citations = FxHashMap::default();
    let mut unused = Vec::new();
    for &&Changed { node, ref item, .. } in
        candidates.into_iter().filter(|c| users.of_premise(c.node) == 0)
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
