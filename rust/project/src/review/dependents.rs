//! Finds the theorems that a changed statement or a changed definition bears on.

use interesting_base::progress::Progress;
use interesting_base::ragged::Ragged;
use interesting_scoring::facts::Role;
use interesting_scoring::graph::{self, ArrayGraph};
use interesting_scoring::library::Node;
use interesting_scoring::scores;
use interesting_scoring::source::{Item, one_line};
use rustc_hash::FxHashSet;

use super::changes::{Change, Changed};
use super::findings::{Evidence, Rewrite};
use crate::Project;
use crate::error::Result;

/// How many of the theorems about a changed definition are named in JSON.
const MAX_LISTED: usize = 200;

/// Those of `changed` with `role` that the base has too, and that are no twins, with their old text.
fn rewritten<'c>(
    project: &Project,
    changed: &[&'c Changed<'c>],
    role: Role,
) -> Vec<(&'c Changed<'c>, &'c Item<'c>)> {
    let library = project.library();
    let own = changed
        .iter()
        .filter(|c| library.declaration(c.node).role == role && !library.is_twin(c.node));
    own.filter_map(|&changed| Some((changed, changed.old.as_ref()?))).collect()
}

/// The theorems whose statements changed, each with the theorems that depend on it.
pub fn of_statements(
    project: &Project,
    changed: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<(Node, Evidence)>> {
    let library = project.library();
    let mut theorems = rewritten(project, changed, Role::THEOREM);
    theorems.retain(|(changed, _)| changed.change == Change::Statement);
    if theorems.is_empty() {
        return Ok(Vec::new());
    }
    let citing = scores::theorems(library, &project.all, true);
    let citing = || citing.iter().filter(|&&n| library.declaration(n).role == Role::THEOREM);
    let edges = &Ragged::group(library.size(), || {
        citing().flat_map(|&user| library.premises(user).iter().map(move |&p| (p, user)))
    });
    let roots: Vec<_> = theorems.iter().map(|(changed, _)| changed.node).collect();
    let sizes =
        graph::reach_sums(&ArrayGraph { edges, weights: &vec![1; edges.len()] }, &roots, progress)?;
    let evidence = |((changed, old), size): ((&Changed, &Item), u32)| {
        let users = edges.row(changed.node as usize).iter().map(|&user| library.name(user).into());
        let mut users: Vec<String> = users.collect();
        users.sort_unstable();
        let (before, after) = (old.written.clone(), changed.item.written.clone());
        let rewrite = Rewrite { before, after, users, dependents: size - 1 };
        (changed.node, Evidence::ChangedStatement(rewrite))
    };
    Ok(theorems.into_iter().zip(sizes).map(evidence).collect())
}

/// The definitions that changed under theorems of the base, each with those theorems, nearest first.
pub fn of_definitions(
    project: &Project,
    changed: &[&Changed],
    progress: &dyn Progress,
) -> Result<Vec<(Node, Evidence)>> {
    let library = project.library();
    let mut definitions = rewritten(project, changed, Role::DEFINITION);
    // What a command such as `deriving` declares is matched with that command.
    definitions
        .retain(|(changed, old)| !changed.item.written.is_empty() && !old.written.is_empty());
    if definitions.is_empty() {
        return Ok(Vec::new());
    }
    let all = || project.all.iter().flat_map(|&module| library.nodes(module));
    let edges = &Ragged::group(library.size(), || {
        all().flat_map(|user| library.mentions(user).iter().map(move |&used| (used, user)))
    });
    let graph = ArrayGraph { edges, weights: &vec![0; edges.len()] };
    let added = changed.iter().filter(|c| matches!(c.change, Change::Added(None)));
    let added: FxHashSet<_> = added.map(|changed| changed.node).collect();
    // The value of an instance is split off as a proof is.
    let text = |item: &Item| {
        if item.proof.is_empty() { item.written.clone() } else { one_line(item.body) }
    };
    let mut found = Vec::new();
    for (changed, old) in definitions {
        progress.check_cancelled()?;
        let reached = graph::walk(&graph, &[changed.node]).into_iter().map(|step| step.0);
        let theorems = Vec::from_iter(reached.filter(|node| {
            library.declaration(*node).role == Role::THEOREM && !added.contains(node)
        }));
        if !theorems.is_empty() {
            let users =
                theorems.iter().take(MAX_LISTED).map(|&node| library.name(node).into()).collect();
            let (before, after, dependents) =
                (text(old), text(&changed.item), theorems.len() as u32);
            let rewrite = Rewrite { before, after, users, dependents };
            found.push((changed.node, Evidence::ChangedDefinition(rewrite)));
        }
    }
    Ok(found)
}
