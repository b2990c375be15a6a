//! Random libraries, and their scores computed naively from the definitions.

use std::collections::BTreeSet;

use fastrand::Rng;
use interesting_base::progress::NoProgress;
use interesting_scoring::facts::{Declaration, Facts, Premises, Role};
use interesting_scoring::library::{Library, Node, OWN_PACKAGE, Revision, UnlinkedModule, link};

/// A constant of a random library. Its node number is its index in the list of constants.
pub struct Constant {
    pub role: Role,
    pub statement_length: u32,
    pub own_lines: u32,
    pub cited: Vec<Node>,
    pub mentions: Vec<Node>,
}

pub const MODULE_SIZE: usize = 10;

/// Random constants for `modules` modules. Each refers to earlier ones, and sometimes to later ones
/// of its module, as in `mutual`.
pub fn random(rng: &mut Rng, modules: usize) -> Vec<Constant> {
    let constant = |node: usize| {
        let is_mutual = rng.u8(..10) == 0;
        let end = if is_mutual { (node + 1).next_multiple_of(MODULE_SIZE) } else { node + 1 };
        let mut some = || (0..rng.usize(..5)).map(|_| rng.u32(..end as u32)).collect();
        let (cited, mentions) = (some(), some());
        let (statement_length, own_lines) = (rng.u32(1..300), rng.u32(1..40));
        let role = if rng.u8(..3) > 0 { Role::THEOREM } else { Role::DEFINITION };
        Constant { role, statement_length, own_lines, cited, mentions }
    };
    (0..modules * MODULE_SIZE).map(constant).collect()
}

/// The facts of a module with the constants `own`, whose node numbers start at `first`.
pub fn facts(own: &[Constant], first: Node) -> Facts<'static> {
    let mut nodes: Vec<Node> = (first..first + own.len() as Node).collect();
    let mut local = |node: &Node| {
        nodes.iter().position(|n| n == node).unwrap_or_else(|| {
            nodes.push(*node);
            nodes.len() - 1
        }) as u32
    };
    let mut facts = Facts::default();
    for (constant, node) in own.iter().zip(first..) {
        facts.declarations.to_mut().push(Declaration {
            role: constant.role,
            statement_length: constant.statement_length,
            own_lines: constant.own_lines,
            ..Declaration::default()
        });
        facts.names.push(format!("c{node}").bytes());
        facts.cited.push(constant.cited.iter().map(&mut local));
        facts.mentions.push(constant.mentions.iter().map(&mut local));
        facts.uses.push([]);
    }
    facts.keys = nodes.into_iter().map(u64::from).collect();
    facts
}

/// Links `constants` in layers of `per_layer` modules.
pub fn library(constants: &[Constant], per_layer: usize) -> Library<'static> {
    let module = |(own, id): (&[Constant], u32)| UnlinkedModule {
        path: "M",
        package: OWN_PACKAGE,
        revision: Revision::default(),
        imports: id.checked_sub(1).into_iter().collect(),
        facts: facts(own, id * MODULE_SIZE as Node),
    };
    let modules: Vec<_> = constants.chunks(MODULE_SIZE).zip(0..).map(module).collect();
    let mut library = Library::default();
    for layer in modules.chunks(per_layer) {
        let current = vec![true; library.module_count()];
        link(&mut library, &current, layer, Premises::Cited, &NoProgress).unwrap();
    }
    library
}

pub fn theorems(constants: &[Constant]) -> Vec<Node> {
    (0..constants.len() as Node).filter(|&node| constants[node as usize].role.is_scored()).collect()
}

/// The nodes that are reachable from `start`, visiting only those for which `enters` holds.
pub fn reached<'a>(
    start: &[Node],
    edges: impl Fn(usize) -> &'a [Node],
    enters: impl Fn(Node) -> bool,
) -> BTreeSet<Node> {
    let (mut set, mut todo) = (BTreeSet::new(), start.to_vec());
    while let Some(node) = todo.pop() {
        if enters(node) && set.insert(node) {
            todo.extend(edges(node as usize));
        }
    }
    set
}

/// V(`theorem` | `given`), by the definition.
pub fn proof_lines(all: &[Constant], theorem: Node, given: &[Node]) -> u32 {
    let enters = |node| all[node as usize].role.is_scored() && !given.contains(&node);
    let set = reached(&[theorem], |node| &all[node].cited, enters);
    set.iter().map(|&node| all[node as usize].own_lines).sum()
}

/// L(`theorem` | `given`), by the definition.
pub fn description_length(all: &[Constant], theorem: Node, given: &[Node]) -> u32 {
    let vocabulary = |node: Node| {
        let start = &all[node as usize].mentions;
        reached(start, |node| &all[node].mentions, |node| !all[node as usize].role.is_scored())
    };
    let known: BTreeSet<_> = given.iter().flat_map(|&premise| vocabulary(premise)).collect();
    let paid = &vocabulary(theorem) - &known;
    paid.iter().chain([&theorem]).map(|&node| all[node as usize].statement_length).sum()
}
