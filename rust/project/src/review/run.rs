//! Runs a review: finds the changes, scores them, and collects the findings.

use std::path::Path;

use interesting_base::error::at_path;
use interesting_base::progress::Progress;
use interesting_base::text::list;
use interesting_scoring::facts::{Flags, Role};
use interesting_scoring::library::Node;
use interesting_scoring::record::Record;
use interesting_scoring::scores::{self, Given, Population, Score};
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{self, Change, Changed, ChangedFile};
use super::evidence;
use super::findings::{Evidence, Finding};
use super::outcome::{Base, Contribution, Highlight, Review, Reviewed, Status};
use crate::error::Result;
use crate::git::{self, Difference};
use crate::project::{PopulationSummary, Project};

/// How many of a branch's main results are named.
pub const MAX_HIGHLIGHTS: usize = 5;

/// A theorem whose text the branch has written or changed.
pub struct Touched {
    /// The theorem.
    pub node: Node,
    /// Whether the base lacks the theorem's statement.
    pub is_new: bool,
}

/// Reviews the chosen modules of `project`, whose folder is `root`, against `base`. Deprecated
/// theorems are included if `deprecated` is true. The findings that need Lean are left to the
/// caller, who gets the theorems to look at.
pub fn review<'l>(
    project: &'l Project,
    root: &Path,
    base: Base,
    deprecated: bool,
    progress: &dyn Progress,
) -> Result<(Review<Record<'l>>, Vec<Touched>)> {
    let library = project.library();
    progress.stage("Comparing with the base", 0);
    let files = changed_files(project, root, git::differences(root, &base.commit)?)?;
    let changes = changes::compare(project, &files, progress)?;
    let is_listed =
        |c: &&Changed| deprecated || !library.declaration(c.node).flags.has(Flags::DEPRECATED);
    let listed: Vec<_> = changes.changed.iter().filter(is_listed).collect();
    let evidence = evidence::gather(project, &listed, progress)?;
    let duplicates = FxHashMap::from_iter(evidence.iter().filter_map(|found| match found {
        (node, Evidence::Duplicate { of }) => Some((*node, of.name.clone())),
        _ => None,
    }));

    let listed =
        Vec::from_iter(listed.iter().filter(|c| library.declaration(c.node).role.is_scored()));
    let nodes: Vec<_> = listed.iter().map(|changed| changed.node).collect();
    let score =
        |given: &Given| scores::score_with(library, project.users(), given, &nodes, progress);
    let ((absolute, population), base_library) = rayon::join(
        || (score(&Given::default()), Population::of_modules(library, &project.chosen, deprecated)),
        || Given::new(library, &base_library(project, &changes.changed)),
    );
    let conditional = score(&base_library)?;
    let mut results = project.main_results(&base_library, &conditional);
    results.retain(|result| !result.score.significance_parts.auxiliary);
    results.truncate(MAX_HIGHLIGHTS);
    let highlights = (results.iter().zip(project.statements_of(&results, progress)?))
        .map(|(result, statement)| Highlight {
            name: library.name(result.score.node).into(),
            statement,
        })
        .collect();
    let touched = (listed.iter())
        .filter(|c| library.declaration(c.node).role == Role::THEOREM && !library.is_twin(c.node))
        .map(|c| Touched {
            node: c.node,
            is_new: matches!(c.change, Change::Added(None) | Change::Statement),
        })
        .collect();
    // The base has a theorem whose proof alone changed, but the branch contributes that proof.
    let contribution = |Score { node, proof_lines, description_length, .. }| {
        let is_reproved = proof_lines == 0 && library.declaration(node).role == Role::THEOREM;
        let proof_lines = if is_reproved {
            scores::proof_lines_to_reprove(library, &base_library, node)
        } else {
            proof_lines
        };
        let interestingness = scores::interestingness(proof_lines, description_length);
        Contribution { proof_lines, description_length, interestingness }
    };
    let reviewed = |((changed, absolute), given): ((&&Changed, Score), Score)| Reviewed {
        record: project.record(&absolute, &population),
        status: if let Change::Added(_) = changed.change { Status::Added } else { Status::Changed },
        statement_changed: changed.change == Change::Statement,
        renamed_from: if let Change::Added(old) = &changed.change { old.clone() } else { None },
        duplicate_of: duplicates.get(&changed.node).cloned(),
        given_base: contribution(given),
    };
    let mut theorems =
        Vec::from_iter(listed.into_iter().zip(absolute?).zip(conditional).map(reviewed));
    theorems.sort_by(|a, b| {
        let (a, b) = (
            (a.given_base.interestingness, a.record.name),
            (b.given_base.interestingness, b.record.name),
        );
        b.0.total_cmp(&a.0).then(a.1.cmp(b.1))
    });

    let lost = changes.lost_attributes.iter();
    let lost = lost.map(|&(node, attribute)| {
        (node, Evidence::RemovedAttribute { attribute: attribute.into() })
    });
    let findings = (evidence.into_iter().chain(lost))
        .map(|(node, evidence)| Finding::about(project, node, evidence))
        .chain(changes.removed.iter().filter_map(|removed| evidence::of_removal(project, removed)));
    let removed = changes.removed.iter().filter(|r| !r.made_private);
    let removed =
        removed.map(|r| &r.item).filter(|item| deprecated || !item.is_marked("deprecated"));
    let mut warnings = project.warnings.clone();
    warnings.extend((!changes.unreviewed.is_empty()).then(|| {
        let unreviewed = list(&Vec::from_iter(changes.unreviewed.iter().map(|&path| path.to_owned())));
        format!("not reviewed, since no target imports them: {unreviewed}. Import them, or name their modules.")
    }));
    let population = PopulationSummary::of(project, population.size());
    let removed = removed.filter_map(|item| item.name.clone()).collect();
    let mut review = Review {
        base,
        population,
        warnings,
        theorems,
        highlights,
        removed,
        findings: Vec::new(),
        checked_in_lean: false,
    };
    review.add_findings(findings);
    Ok((review, touched))
}

/// The files among `differences` that lie in the libraries under review.
fn changed_files(
    project: &Project,
    root: &Path,
    differences: Vec<Difference>,
) -> Result<Vec<ChangedFile>> {
    let (mut modules, mut folders) = (FxHashMap::default(), FxHashSet::default());
    for &id in &project.chosen {
        let file =
            project.module_file(id).unwrap_or_default().replace(std::path::MAIN_SEPARATOR, "/");
        let path = project.library().path(id);
        let folder = file.strip_suffix(".lean").and_then(|file| file.strip_suffix(path));
        folders.extend(folder.map(|folder| (folder.to_owned(), path.split('/').next())));
        modules.insert(file, id);
    }
    let mut files = Vec::new();
    for Difference { path, before } in differences {
        let module = folders.iter().find_map(|(folder, top)| {
            let module = path.strip_prefix(folder)?.strip_suffix(".lean")?;
            (module.split('/').next() == *top).then_some(module)
        });
        let Some(is_targeted) = module.map(|module| project.targets.would_select(module)) else {
            continue;
        };
        let module = modules.get(&path).copied();
        let after = match std::fs::read(root.join(&path)) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
            read => String::from_utf8_lossy(&read.map_err(at_path(&path))?).replace("\r\n", "\n"),
        };
        files.push(ChangedFile {
            path,
            before,
            after,
            module,
            is_targeted: is_targeted || module.is_some(),
        });
    }
    Ok(files)
}

/// The theorems and definitions that the base has with the same statement.
fn base_library(project: &Project, changed: &[Changed]) -> Vec<Node> {
    let library = project.library();
    let changed: FxHashSet<_> =
        changed.iter().filter(|c| c.change != Change::Proof).map(|c| c.node).collect();
    let is_written =
        |&n: &Node| matches!(library.declaration(n).role, Role::THEOREM | Role::DEFINITION);
    let all = project.all.iter().flat_map(|&module| library.nodes(module));
    all.filter(is_written).filter(|node| !changed.contains(node)).collect()
}
