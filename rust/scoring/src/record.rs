//! The scores of a theorem with its names spelled out, as every view and format starts from them.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::facts::Flags;
use crate::library::{Library, Node};
use crate::scores::{Population, Score, Step};

/// Spells the name of a constant: [`Library::name`] or [`Library::full_name`].
pub type Spelling<'l> = fn(&'l Library<'l>, Node) -> &'l str;

/// What is said of theorems and definitions alike.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    /// It rests on `sorry`.
    pub sorry: bool,
    /// It is deprecated.
    pub deprecated: bool,
    /// Its lengths rest on a module with no source.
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
    /// Its name.
    pub name: &'l str,
    /// Its own V.
    pub proof_lines: u32,
}

/// Where a theorem is declared.
pub struct Location<'l> {
    /// The module's name, as users type it.
    pub module: Cow<'l, str>,
    /// The path or the address of the module's source, if it has one.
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
    /// Spells out `score`, of a theorem that is declared at this location.
    pub fn new(
        library: &'l Library<'l>,
        spell: Spelling<'l>,
        Location { module, file }: Location<'l>,
        score: &Score,
        population: &Population,
    ) -> Self {
        let (declaration, original) =
            (library.declaration(score.node), library.original(score.node));
        let name = |node| spell(library, node);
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
    /// Its own lines, or its S.
    pub cost: u32,
    /// The sum so far.
    pub total: u32,
    /// What first needed it.
    pub from: Option<&'l str>,
    /// How many steps it is from the start.
    pub depth: u32,
    /// Whether it rests on `sorry`.
    pub sorry: bool,
}

/// Spells out `steps`.
pub fn terms<'l>(library: &'l Library<'l>, steps: &[Step]) -> Vec<Term<'l>> {
    let mut total = 0;
    let term = |&Step { node, cost, from, depth }: &Step| {
        total += cost;
        let (from, sorry) = (from.map(|from| library.name(from)), Marks::of(library, node).sorry);
        Term { name: library.name(node), cost, total, from, depth, sorry }
    };
    steps.iter().map(term).collect()
}
