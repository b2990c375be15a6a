//! Compares the outlines of the files that differ from the base, and finds the constants that the
//! differences belong to. The files are pooled, so a declaration may move between them freely.

use interesting_base::progress::Progress;
use interesting_scoring::facts::{Flags, Role, TRANSLATORS};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::source::{Item, Splitter, outline_with};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes;
use crate::error::Result;
use crate::project::Project;

/// A file that differs from the base.
pub struct ChangedFile {
    /// The file's path from the project's folder.
    pub path: String,
    /// The file's text at the base.
    pub before: String,
    /// The file's current text.
    pub after: String,
    /// The file's module, if that is under review.
    pub module: Option<ModuleId>,
    /// Whether the file would be under review if it existed and were imported.
    pub is_targeted: bool,
}

/// How a declaration differs from the base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The declaration is new. The name is that of a removed theorem with the same statement.
    Added(Option<String>),
    /// The statement changed.
    Statement,
    /// Only the proof changed.
    Proof,
}

/// A constant that differs from the base.
pub struct Changed<'f> {
    /// The constant.
    pub node: Node,
    /// How the constant differs.
    pub change: Change,
    /// The source that declares the constant. For a twin, that is its original or an `attribute`
    /// command.
    pub item: Item<'f>,
    /// The source that declared the constant at the base, unless it is new.
    pub old: Option<Item<'f>>,
}

/// A theorem that the base has, and that the working tree has no more, or only as a private one.
pub struct Removed<'f> {
    /// The theorem's source at the base.
    pub item: Item<'f>,
    /// The file that held it.
    pub file: &'f ChangedFile,
    /// The theorem that has its statement under a new name.
    pub renamed_to: Option<Node>,
    /// Whether the theorem is still there, but private.
    pub made_private: bool,
}

/// All the differences between the base and the working tree.
pub struct Changes<'f> {
    /// The theorems and definitions that are new or changed, in the order of the files.
    pub changed: Vec<Changed<'f>>,
    /// The theorems that are gone.
    pub removed: Vec<Removed<'f>>,
    /// The theorems that have lost an attribute, each with that attribute.
    pub lost_attributes: Vec<(Node, &'static str)>,
    /// The files that no target imports, and whose theorems differ.
    pub unreviewed: Vec<&'f str>,
}

/// What stays the same while a declaration changes: its name, or if it has none, its statement.
fn identity<'i>(item: &'i Item) -> (Option<&'i str>, &'i str) {
    item.name.as_deref().map_or((Some(item.keyword), &item.statement), |name| (None, name))
}

/// For each item of `after`, the item of `before` that it was. Several files may declare one name,
/// so the pairs that agree in more are made first.
fn match_items(before: &[(usize, Item)], after: &[(usize, Item)]) -> Vec<Option<usize>> {
    let (mut matches, mut taken) = (vec![None; after.len()], vec![false; before.len()]);
    for (same_file, same_text) in [(true, true), (false, true), (true, false), (false, false)] {
        let mut unmatched = FxHashMap::<_, Vec<usize>>::default();
        for (index, (file, item)) in before.iter().enumerate().rev().filter(|p| !taken[p.0]) {
            let text = same_text.then_some((&item.statement, &item.proof));
            let key = (identity(item), same_file.then_some(file), text);
            unmatched.entry(key).or_default().push(index);
        }
        for (matched, (file, item)) in matches.iter_mut().zip(after).filter(|p| p.0.is_none()) {
            let text = same_text.then_some((&item.statement, &item.proof));
            let key = (identity(item), same_file.then_some(file), text);
            *matched = unmatched.get_mut(&key).and_then(Vec::pop).inspect(|&p| taken[p] = true);
        }
    }
    matches
}

/// How `after` differs from `before`, the item that it was at the base.
fn difference(before: Option<&Item>, after: &Item) -> Option<Change> {
    match before {
        None => Some(Change::Added(None)),
        // The text of an alias does not show its statement.
        Some(before) if [before.keyword, after.keyword].contains(&"alias") => {
            (before.proof != after.proof).then_some(Change::Proof)
        }
        Some(before) if before.statement != after.statement => Some(Change::Statement),
        Some(before) => (before.proof != after.proof).then_some(Change::Proof),
    }
}

/// The items in the `text` of all `files`, each with the index of its file. Where the scanner is
/// unsure, Lean's parser reads the text, with the notation that the file's module has now.
fn items<'f>(
    project: &Project,
    files: &'f [ChangedFile],
    text: fn(&ChangedFile) -> &str,
    progress: &dyn Progress,
) -> Result<Vec<(usize, Item<'f>)>> {
    let of = |(index, file): (usize, &'f ChangedFile)| {
        let scanned = Splitter::new(text(file));
        let mut items = outline_with(&scanned);
        if let Some(module) = file.module.filter(|_| scanned.has_guessed()) {
            let module = project.library().path(module);
            items = outline_with(&project.extractor.parse(module, text(file), progress)?);
        }
        Ok(Vec::from_iter(items.into_iter().map(|item| (index, item))))
    };
    let by_file: Result<Vec<_>> = files.par_iter().enumerate().map(of).collect();
    Ok(by_file?.into_iter().flatten().collect())
}

/// What differs in `files`, whose modules are in `project`.
pub fn compare<'f>(
    project: &Project,
    files: &'f [ChangedFile],
    progress: &dyn Progress,
) -> Result<Changes<'f>> {
    let (scope, library) = (project.scope(), project.library());
    let before = items(project, files, |file| &file.before, progress)?;
    let after = items(project, files, |file| &file.after, progress)?;
    let matches = match_items(&before, &after);
    let matched = |index: usize| matches[index].map(|matched| &before[matched].1);
    let paired: FxHashSet<_> = matches.iter().flatten().collect();
    let mut missing: FxHashMap<_, _> = (before.iter().enumerate())
        .filter(|(index, (_, item))| item.is_theorem() && !paired.contains(index))
        .map(|(index, (_, item))| ((item.name.as_deref().unwrap_or_default(), index), item))
        .collect();
    let mut missing_by_name = FxHashMap::<_, Vec<_>>::default();
    missing.keys().for_each(|&key| missing_by_name.entry(key.0).or_default().push(key));

    let (mut changed, mut unreviewed) = (Vec::new(), Vec::new());
    for (number, file) in files.iter().enumerate() {
        let start = after.partition_point(|item| item.0 < number);
        let own = start..after.partition_point(|item| item.0 <= number);
        let Some(module) = file.module else {
            let differs = |p: usize| difference(matched(p), &after[p].1).is_some();
            if file.is_targeted && own.into_iter().any(|p| after[p].1.is_theorem() && differs(p)) {
                unreviewed.push(file.path.as_str());
            }
            continue;
        };
        let named: FxHashMap<_, _> =
            own.clone().filter_map(|p| Some((after[p].1.name.as_deref()?, p))).collect();
        for node in library.nodes(module) {
            let (declaration, name) = (library.declaration(node), library.name(node));
            let above =
                after[own.clone()].partition_point(|item| item.1.lines.start <= declaration.line);
            let index = named.get(name).copied().or(above.checked_sub(1).map(|p| start + p));
            let is_written = declaration.role.is_scored() || declaration.role == Role::DEFINITION;
            let Some(index) = index.filter(|_| is_written) else { continue };
            let (old, item) = (matched(index), &after[index].1);
            let is_derived = item.name.as_deref() != Some(name)
                && (declaration.flags.has(Flags::TWIN) || declaration.role == Role::ALIAS);
            let gained =
                |word: &&str| item.is_marked(word) && !old.is_some_and(|o| o.is_marked(word));
            // What was written out at the base may now be a twin.
            let change = if let Some(key) = missing_by_name.get_mut(name).and_then(Vec::pop) {
                missing.remove(&key).map(|_| Change::Proof)
            } else if is_derived && TRANSLATORS.iter().any(gained) {
                Some(Change::Added(None))
            } else {
                difference(old, item)
            };
            changed.extend(change.map(|change| {
                let old = old.filter(|_| !matches!(change, Change::Added(_))).cloned();
                Changed { node, change, item: item.clone(), old }
            }));
        }
    }

    let mut missing: Vec<_> = missing.into_keys().map(|(_, index)| index).collect();
    missing.sort_unstable();
    let became_alias =
        (0..after.len()).filter(|&p| after[p].1.keyword == "alias").filter_map(matched);
    detect_renames(
        library,
        &mut changed,
        missing.iter().map(|&p| &before[p].1).chain(became_alias),
    );
    // Without its build, there is no telling whether a file now makes the theorem as a twin.
    let targeted = missing
        .into_iter()
        .map(|index| &before[index])
        .filter(|missing| files[missing.0].is_targeted);
    let is_reviewed = |file: &ChangedFile| file.module.is_some() || file.after.is_empty();
    let (removed, uncertain): (Vec<_>, _) =
        targeted.partition(|missing| is_reviewed(&files[missing.0]));
    unreviewed.extend(uncertain.iter().map(|missing| files[missing.0].path.as_str()));
    unreviewed.sort_unstable();
    unreviewed.dedup();
    let renames =
        FxHashMap::from_iter(changed.iter().filter_map(|changed| match &changed.change {
            Change::Added(Some(old)) => Some((old.clone(), changed.node)),
            _ => None,
        }));
    let renamed = |name: &str| renames.get(name).copied();
    let hidden = (after.iter().zip(&matches))
        .filter(|((file, item), _)| {
            files[*file].module.is_some() && item.is_theorem() && item.is_marked("private")
        })
        .filter_map(|(_, old)| {
            Some((&before[(*old)?], true)).filter(|old| !old.0.1.is_marked("private"))
        });
    let removed = (removed.into_iter().map(|old| (old, false)).chain(hidden))
        .map(|((file, item), made_private)| Removed {
            item: item.clone(),
            file: &files[*file],
            renamed_to: item.name.as_deref().and_then(renamed),
            made_private,
        })
        .collect();
    let reviewed =
        before.iter().filter(|(file, _)| files[*file].is_targeted && is_reviewed(&files[*file]));
    let lost_attributes =
        attributes::lost(scope, reviewed.map(|p| &p.1), after.iter().map(|p| &p.1), renamed);
    Ok(Changes { changed, removed, lost_attributes, unreviewed })
}

/// Gives each added theorem the name of the one among `removed_items` that had its statement.
fn detect_renames<'i, 'f: 'i>(
    library: &Library,
    changed: &mut [Changed],
    removed_items: impl Iterator<Item = &'i Item<'f>>,
) {
    let mut removed_items: FxHashMap<_, _> = removed_items
        .filter(|item| item.keyword != "alias")
        .map(|i| (&i.statement, &i.name))
        .collect();
    for Changed { node, change, item, .. } in changed {
        if let (Change::Added(old), true) =
            (change, item.name.as_deref() == Some(library.name(*node)))
        {
            *old = removed_items.remove(&item.statement).cloned().flatten();
        }
    }
}
