//! Significance: how likely a theorem is to be one of a library's main results.
//! `docs/highlights.md` explains the formula.

use rayon::prelude::*;
use serde::Serialize;

use super::naming::{self, is_auxiliary};
use super::users::Users;
use crate::facts::Role;
use crate::graph::{self, Graph};
use crate::library::lengths::Given;
use crate::library::{Library, ModuleId, Node};

/// The part of its work that a lemma hands on, which its users share.
const HANDED_ON: f32 = 0.8;

/// The factor for a theorem that others are named after.
const NAMESAKE_FACTOR: f64 = 2.0;

/// The factor for a theorem whose only user is in its own module.
const HELPER_FACTOR: f64 = 2.0 / 3.0;

/// The factor for a theorem that is private, or has an auxiliary name.
const AUXILIARY_FACTOR: f64 = 0.1;

/// The S above which a statement counts for less, in proportion to its length.
const LONG_STATEMENT: f64 = 200.0;

/// The parts of a theorem's significance.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SignificanceParts {
    /// The lines that were written for the theorem: its own, and its share of those of its lemmas.
    pub work: f32,
    /// The lines along the longest chain of lemmas that ends in the theorem.
    pub depth: f32,
    /// How many theorems are written in the theorem's module.
    pub module_theorems: u32,
    /// The theorem's S.
    pub statement_length: u32,
    /// Whether another theorem of the module is named after this one.
    pub namesake: bool,
    /// Whether the theorem has one user, which is in the same module.
    pub helper: bool,
    /// Whether the theorem is private, or has a word such as `aux` in its name.
    pub auxiliary: bool,
}

impl SignificanceParts {
    /// The factors that apply, each with its reason.
    pub fn factors(&self) -> impl Iterator<Item = (f64, &'static str)> {
        let length = f64::from(self.statement_length);
        let all = [
            (self.namesake, NAMESAKE_FACTOR, "other theorems are named after it"),
            (self.helper, HELPER_FACTOR, "its only user is in its own module"),
            (self.auxiliary, AUXILIARY_FACTOR, "it is private, or has an auxiliary name"),
            (length > LONG_STATEMENT, LONG_STATEMENT / length, "its statement is long"),
        ];
        all.into_iter().filter(|factor| factor.0).map(|(_, factor, reason)| (factor, reason))
    }

    /// ∛(work² · depth) / √(module theorems), times the [`Self::factors`].
    pub fn significance(&self) -> f64 {
        let lines = (f64::from(self.work).powi(2) * f64::from(self.depth)).cbrt();
        let factor: f64 = self.factors().map(|(factor, _)| factor).product();
        factor * lines / f64::from(self.module_theorems.max(1)).sqrt()
    }
}

/// The graph of each theorem's [`Library::lemmas`], without the theorems that are given.
struct Lemmas<'l> {
    library: &'l Library<'l>,
    given: &'l Given,
}

impl Graph for Lemmas<'_> {
    fn size(&self) -> usize {
        self.library.size()
    }

    fn edges(&self, node: Node) -> &[Node] {
        self.library.lemmas(node)
    }

    fn weight(&self, node: Node) -> Option<u32> {
        (!self.given.contains(node)).then_some(0)
    }
}

/// How the work on some theorems, and on all that they rest on, is shared out.
pub struct Credit<'l> {
    library: &'l Library<'l>,
    users: &'l Users,
    /// The work and the depth of each theorem that was reached.
    lines: Vec<(f32, f32)>,
}

impl<'l> Credit<'l> {
    /// Shares out the work under `theorems` among their `users`.
    pub fn new(
        library: &'l Library<'l>,
        users: &'l Users,
        given: &Given,
        theorems: &[Node],
    ) -> Self {
        let mut credit = Self { library, users, lines: vec![(0.0, 0.0); library.size()] };
        let roots = Vec::from_iter(theorems.iter().map(|&node| library.original(node)));
        let mut reached = graph::walk(&Lemmas { library, given }, &roots);
        // A lemma has a lower number than its users.
        reached.sort_unstable();
        for (node, _) in reached {
            // A lemma that automation found spared the author a line.
            let own = (library.declaration(node).own_lines + library.found_count(node)) as f32;
            let lemmas = library.lemmas(node).iter();
            let shared: f32 = lemmas.clone().map(|&lemma| credit.share(lemma)).sum();
            let deepest = lemmas.map(|&lemma| credit.lines[lemma as usize].1).fold(0.0, f32::max);
            credit.lines[node as usize] = (own + shared, own + deepest);
        }
        credit
    }

    /// The lines that were written for the theorem `node`.
    pub fn work(&self, node: Node) -> f32 {
        self.lines[node as usize].0
    }

    /// The work that `lemma` hands on to each of its users.
    pub fn share(&self, lemma: Node) -> f32 {
        HANDED_ON * self.work(lemma) / self.users.of_lemma(lemma).max(1) as f32
    }

    /// The parts of the significance of `theorems`, which must be among those that this was made for.
    pub fn parts(&self, theorems: &[Node]) -> Vec<SignificanceParts> {
        let library = self.library;
        let originals = Vec::from_iter(theorems.iter().map(|&node| library.original(node)));
        let mut modules = Vec::from_iter(originals.iter().map(|&node| library.module_of(node)));
        modules.sort_unstable();
        modules.dedup();
        let in_modules: Vec<_> = modules.par_iter().map(|&module| self.in_module(module)).collect();
        let of = |node: Node| {
            let module = library.module_of(node);
            let index = modules.partition_point(|&other| other < module);
            in_modules[index][(node - library.nodes(module).start) as usize]
        };
        originals.into_iter().map(of).collect()
    }

    /// The parts of the significance of each constant of `module`.
    fn in_module(&self, module: ModuleId) -> Vec<SignificanceParts> {
        let (library, nodes) = (self.library, self.library.nodes(module));
        let is_theorem = |&node: &Node| library.declaration(node).role == Role::THEOREM;
        let theorems = Vec::from_iter(nodes.clone().filter(is_theorem));
        let module_theorems =
            theorems.iter().filter(|&&node| !library.is_twin(node)).count() as u32;
        let mut all = vec![SignificanceParts::default(); nodes.len()];
        for &node in &theorems {
            let (work, depth) = self.lines[node as usize];
            let auxiliary = is_auxiliary(library, node);
            let statement_length = library.declaration(node).statement_length;
            all[(node - nodes.start) as usize] = SignificanceParts {
                work,
                depth,
                module_theorems,
                statement_length,
                auxiliary,
                ..Default::default()
            };
        }
        for &lemma in theorems.iter().flat_map(|&user| library.lemmas(user)) {
            if nodes.contains(&lemma) {
                all[(lemma - nodes.start) as usize].helper = self.users.of_lemma(lemma) == 1;
            }
        }
        for node in naming::namesakes(library, &theorems) {
            all[(node - nodes.start) as usize].namesake = true;
        }
        all
    }
}
