//! A theorem's scores with names in place of numbers. Every output format is built from these.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::facts::Flags;
use crate::library::{Library, Node};
use crate::scores::{Population, Score, Step};

/// Gives the name of a constant: [`Library::name`] or [`Library::full_name`].
pub type NameFn<'l> = fn(&'l Library<'l>, Node) -> &'l str;

/// The warnings that are shown beside a theorem or a definition.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    /// The constant depends on `sorry`.
    pub sorry: bool,
    /// The constant is deprecated.
    pub deprecated: bool,
    /// The constant's lengths are estimates, because a source is missing or could not be read.
    pub approximate: bool,
}

impl Marks {
    /// The marks of `node`.
    pub fn of(library: &Library, node: Node) -> Self {
        let flags = library.declaration(node).flags;
        Self {
            sorry: flags.has(Flags::SORRY),
            deprecated: flags.has(Flags::DEPRECATED),
            approximate: flags.has(Flags::APPROXIMATE),
        }
    }
}

/// The premise that carries the most of V.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Carrier<'l> {
    /// The premise's name.
    pub name: &'l str,
    /// The premise's V.
    pub proof_lines: u32,
}

/// Where a theorem is declared.
pub struct Location<'l> {
    /// The module's name, as users type it.
    pub module: Cow<'l, str>,
    /// The path or the URL of the module's source, if it has one.
    pub file: Option<Cow<'l, str>>,
}

/// The fields of a theorem in JSON, which `docs/commands.md` lists.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "each is defined in docs/scores.md")]
pub struct Record<'l> {
    pub name: &'l str,
    pub module: Cow<'l, str>,
    pub file: Option<Cow<'l, str>>,
    pub line: u32,
    pub statement_length: u32,
    pub own_lines: u32,
    pub proof_lines: u32,
    pub description_length: u32,
    pub interestingness: f64,
    pub significance: f64,
    pub users: u32,
    pub utility: u64,
    pub percentile: f64,
    pub premises: Vec<&'l str>,
    pub carrier: Option<Carrier<'l>>,
    /// The theorem that this is an alias of.
    pub alias_of: Option<&'l str>,
    /// The theorem that `to_additive` or `to_dual` made this from.
    pub twin_of: Option<&'l str>,
    #[serde(flatten)]
    pub marks: Marks,
}

impl<'l> Record<'l> {
    /// The record of `score`, whose theorem is declared at this location.
    pub fn new(
        library: &'l Library<'l>,
        name_of: NameFn<'l>,
        Location { module, file }: Location<'l>,
        score: &Score,
        population: &Population,
    ) -> Self {
        let (declaration, original) =
            (library.declaration(score.node), library.original(score.node));
        let name = |node| name_of(library, node);
        let mut premises: Vec<_> = library.premises(original).iter().map(|&p| name(p)).collect();
        premises.sort_unstable();
        Self {
            name: name(score.node),
            module,
            file,
            line: declaration.line,
            statement_length: declaration.statement_length,
            own_lines: declaration.own_lines,
            proof_lines: score.proof_lines,
            description_length: score.description_length,
            interestingness: score.interestingness,
            significance: score.significance,
            users: score.users,
            utility: score.utility,
            percentile: population.percentile(score.interestingness),
            premises,
            carrier: score
                .carrier
                .map(|(node, proof_lines)| Carrier { name: name(node), proof_lines }),
            alias_of: (original != score.node).then(|| name(original)),
            twin_of: declaration.flags.has(Flags::TWIN).then(|| name(declaration.origin)),
            marks: Marks::of(library, score.node),
        }
    }
}

/// One term of V or L in JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Term<'l> {
    /// The theorem or definition.
    pub name: &'l str,
    /// The own lines of a theorem in V, or the S of a constant in L.
    pub cost: u32,
    /// The sum of the costs up to and including this term.
    pub total: u32,
    /// The constant through which this one was first reached.
    pub from: Option<&'l str>,
    /// How many steps the constant is from the start.
    pub depth: u32,
    /// Whether the constant depends on `sorry`.
    pub sorry: bool,
}

/// `steps` with names and running totals.
pub fn terms<'l>(library: &'l Library<'l>, steps: &[Step]) -> Vec<Term<'l>> {
    let mut total = 0;
    let term = |&Step { node, cost, from, depth }: &Step| {
        total += cost;
        let (from, sorry) = (from.map(|from| library.name(from)), Marks::of(library, node).sorry);
        Term { name: library.name(node), cost, total, from, depth, sorry }
    };
    steps.iter().map(term).collect()
}
