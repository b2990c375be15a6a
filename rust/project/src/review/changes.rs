//! Compares the outlines of the files that differ from the base, and finds the constants that the
//! differences belong to. The files are pooled, so a declaration may move between them freely.

use interesting_scoring::facts::{Flags, Role, TRANSLATORS};
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::source::{Item, outline};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A file that differs from the base.
pub struct File {
    /// Its path from the project's folder.
    pub path: String,
    /// Its text at the base.
    pub before: String,
    /// Its text now.
    pub after: String,
    /// Its module, if that is under review.
    pub module: Option<ModuleId>,
    /// Whether it would be under review if it existed and were imported.
    pub is_held: bool,
}

/// How a declaration differs from the base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is new. A theorem that is gone had the same statement, under this name.
    Added(Option<String>),
    /// Its statement was this.
    Statement(String),
    /// Only its proof differs.
    Proof,
}

/// A constant that is not as at the base.
pub struct Changed<'f> {
    /// The constant.
    pub node: Node,
    /// How it differs.
    pub change: Change,
    /// The text that made it. For a twin, that is its original or an `attribute` command.
    pub item: Item<'f>,
}

/// All that differs.
pub struct Changes<'f> {
    /// The theorems and definitions that are new or changed, in the order of the files.
    pub changed: Vec<Changed<'f>>,
    /// The theorems that are gone.
    pub removed: Vec<Item<'f>>,
    /// The files that no target imports, and whose theorems differ.
    pub unseen: Vec<&'f str>,
}

/// What stays the same while a declaration changes: its name, or if it has none, its statement.
fn identity<'i>(item: &'i Item) -> (Option<&'i str>, &'i str) {
    item.name.as_deref().map_or((Some(item.keyword), &item.statement), |name| (None, name))
}

/// For each item of `after`, the item of `before` that it was. Several files may declare one name,
/// so the pairs that agree in more are made first.
fn pair(before: &[(usize, Item)], after: &[(usize, Item)]) -> Vec<Option<usize>> {
    let (mut partners, mut taken) = (vec![None; after.len()], vec![false; before.len()]);
    for (same_file, same_text) in [(true, true), (false, true), (true, false), (false, false)] {
        let mut waiting = FxHashMap::<_, Vec<usize>>::default();
        for (place, (file, item)) in before.iter().enumerate().rev().filter(|p| !taken[p.0]) {
            let text = same_text.then_some((&item.statement, &item.proof));
            let key = (identity(item), same_file.then_some(file), text);
            waiting.entry(key).or_default().push(place);
        }
        for (partner, (file, item)) in partners.iter_mut().zip(after).filter(|p| p.0.is_none()) {
            let text = same_text.then_some((&item.statement, &item.proof));
            let key = (identity(item), same_file.then_some(file), text);
            *partner = waiting.get_mut(&key).and_then(Vec::pop).inspect(|&p| taken[p] = true);
        }
    }
    partners
}

fn difference(before: Option<&Item>, after: &Item) -> Option<Change> {
    match before {
        None => Some(Change::Added(None)),
        // The text of an alias does not show its statement.
        Some(before) if [before.keyword, after.keyword].contains(&"alias") => {
            (before.proof != after.proof).then_some(Change::Proof)
        }
        Some(before) if before.statement != after.statement => {
            Some(Change::Statement(before.written.clone()))
        }
        Some(before) => (before.proof != after.proof).then_some(Change::Proof),
    }
}

fn items<'f>(files: &'f [File], text: fn(&File) -> &str) -> Vec<(usize, Item<'f>)> {
    let of = |(place, file)| outline(text(file)).into_iter().map(move |item| (place, item));
    files.par_iter().enumerate().flat_map_iter(of).collect()
}

/// What differs in `files`, whose modules are in `library`.
pub fn compare<'f>(library: &Library, files: &'f [File]) -> Changes<'f> {
    let (before, after) = (items(files, |file| &file.before), items(files, |file| &file.after));
    let partners = pair(&before, &after);
    let partner = |place: usize| partners[place].map(|partner| &before[partner].1);
    let paired: FxHashSet<_> = partners.iter().flatten().collect();
    let mut gone: FxHashMap<_, _> = (before.iter().enumerate())
        .filter(|(place, (_, item))| item.is_theorem() && !paired.contains(place))
        .map(|(place, (_, item))| ((item.name.as_deref().unwrap_or_default(), place), item))
        .collect();
    let mut gone_by_name = FxHashMap::<_, Vec<_>>::default();
    gone.keys().for_each(|&key| gone_by_name.entry(key.0).or_default().push(key));

    let (mut changed, mut unseen) = (Vec::new(), Vec::new());
    for (number, file) in files.iter().enumerate() {
        let start = after.partition_point(|item| item.0 < number);
        let own = start..after.partition_point(|item| item.0 <= number);
        let Some(module) = file.module else {
            let differs = |p: usize| difference(partner(p), &after[p].1).is_some();
            if file.is_held && own.into_iter().any(|p| after[p].1.is_theorem() && differs(p)) {
                unseen.push(file.path.as_str());
            }
            continue;
        };
        let named: FxHashMap<_, _> =
            own.clone().filter_map(|p| Some((after[p].1.name.as_deref()?, p))).collect();
        for node in library.nodes(module) {
            let (declaration, name) = (library.declaration(node), library.name(node));
            let above =
                after[own.clone()].partition_point(|item| item.1.lines.start <= declaration.line);
            let place = named.get(name).copied().or(above.checked_sub(1).map(|p| start + p));
            let is_written = declaration.role.is_scored() || declaration.role == Role::DEFINITION;
            let Some(place) = place.filter(|_| is_written) else { continue };
            let (old, item) = (partner(place), &after[place].1);
            let is_derived = item.name.as_deref() != Some(name)
                && (declaration.flags.has(Flags::TWIN) || declaration.role == Role::ALIAS);
            let gained =
                |word: &&str| item.is_marked(word) && !old.is_some_and(|o| o.is_marked(word));
            // What was written out at the base may now be a twin.
            let change = if let Some(key) = gone_by_name.get_mut(name).and_then(Vec::pop) {
                gone.remove(&key).map(|_| Change::Proof)
            } else if is_derived && TRANSLATORS.iter().any(gained) {
                Some(Change::Added(None))
            } else {
                difference(old, item)
            };
            changed.extend(change.map(|change| Changed { node, change, item: item.clone() }));
        }
    }

    let mut gone: Vec<_> = gone.into_keys().map(|(_, place)| place).collect();
    gone.sort_unstable();
    let became_alias =
        (0..after.len()).filter(|&p| after[p].1.keyword == "alias").filter_map(partner);
    name_renamings(library, &mut changed, gone.iter().map(|&p| &before[p].1).chain(became_alias));
    // Without its build, there is no telling whether a file now makes the theorem as a twin.
    let held = gone.into_iter().map(|place| &before[place]).filter(|gone| files[gone.0].is_held);
    let is_seen = |file: &File| file.module.is_some() || file.after.is_empty();
    let (removed, doubtful): (Vec<_>, _) = held.partition(|gone| is_seen(&files[gone.0]));
    unseen.extend(doubtful.iter().map(|gone| files[gone.0].path.as_str()));
    unseen.sort_unstable();
    unseen.dedup();
    Changes { changed, removed: removed.into_iter().map(|gone| gone.1.clone()).collect(), unseen }
}

/// Tells each added theorem of the one among `left` that had its statement.
fn name_renamings<'i>(
    library: &Library,
    changed: &mut [Changed],
    left: impl Iterator<Item = &'i Item<'i>>,
) {
    let mut left: FxHashMap<_, _> =
        left.filter(|item| item.keyword != "alias").map(|i| (&i.statement, &i.name)).collect();
    for Changed { node, change, item } in changed {
        if let (Change::Added(old), true) =
            (change, item.name.as_deref() == Some(library.name(*node)))
        {
            *old = left.remove(&item.statement).cloned().flatten();
        }
    }
}
