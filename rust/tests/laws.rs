//! The three laws of V, and the scores against their definitions, on random libraries.

use fastrand::Rng;
use interesting_base::progress::NoProgress;
use interesting_scoring::facts::Role;
use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::{self, Given, Population, Step, stored_interestingness};

use crate::seeded;
use crate::synthetic::{self, Constant};

/// A random library, with a random set P of given theorems.
struct Case {
    constants: Vec<Constant>,
    library: Library<'static>,
    theorems: Vec<Node>,
    given: Vec<Node>,
    /// M, a random theorem to add to P.
    lemma: Node,
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let modules = rng.usize(3..12);
        let constants = synthetic::random(rng, modules);
        let library = synthetic::library(&constants, rng.usize(1..=modules));
        let theorems = synthetic::theorems(&constants);
        let count = rng.usize(..5);
        let given = rng.choose_multiple(theorems.iter().copied(), count);
        Self { lemma: *rng.choice(&theorems).unwrap(), constants, library, theorems, given }
    }

    fn proof_lines(&self, theorems: &[Node], given: &[Node]) -> Vec<u32> {
        let given = Given::new(&self.library, given);
        scores::proof_lines(&self.library, &given, theorems, &NoProgress).unwrap()
    }

    /// V(T | P) and V(T | P ∪ {M}) for each T.
    fn before_and_after(&self) -> impl Iterator<Item = (u32, u32)> {
        let more = [&self.given[..], &[self.lemma]].concat();
        let before = self.proof_lines(&self.theorems, &self.given);
        before.into_iter().zip(self.proof_lines(&self.theorems, &more))
    }
}

#[test]
fn a_given_theorem_costs_nothing_and_every_other_costs_something() {
    seeded(200, |rng| {
        let case = Case::new(rng);
        for (theorem, v) in case.theorems.iter().zip(case.proof_lines(&case.theorems, &case.given))
        {
            assert_eq!(v == 0, case.given.contains(theorem));
        }
    });
}

#[test]
fn more_premises_never_raise_v() {
    seeded(200, |rng| {
        assert!(Case::new(rng).before_and_after().all(|(before, after)| after <= before));
    });
}

#[test]
fn going_through_a_lemma_costs_no_less() {
    seeded(200, |rng| {
        let case = Case::new(rng);
        let lemma = case.proof_lines(&[case.lemma], &case.given)[0];
        assert!(case.before_and_after().all(|(before, after)| before <= lemma + after));
    });
}

#[test]
fn scores_follow_their_definitions_however_the_layers_are_cut() {
    seeded(100, |rng| {
        let Case { constants, library, theorems, given, .. } = &Case::new(rng);
        let (loaded, known) =
            (Vec::from_iter(0..library.module_count() as u32), Given::new(library, given));
        let scored = scores::score(library, &loaded, &known, theorems, &NoProgress).unwrap();
        let population = Population::new(scored.iter().map(|score| score.interestingness));
        for score in &scored {
            let v = synthetic::proof_lines(constants, score.node, given);
            let l = synthetic::description_length(constants, score.node, given);
            assert_eq!((score.proof_lines, score.description_length), (v, l));
            assert_eq!(score.interestingness, 100.0 * f64::from(v) / f64::from(l));

            let cites =
                |&&t: &&Node| t != score.node && constants[t as usize].cited.contains(&score.node);
            let users = theorems.iter().filter(cites).count() as u32;
            let utility = users * synthetic::proof_lines(constants, score.node, &[]);
            assert_eq!((score.users, score.utility), (users, utility.into()));

            let lower = scored.iter().filter(|s| s.interestingness < score.interestingness).count();
            let share = 100.0 * lower as f64 / scored.len() as f64;
            assert_eq!(population.percentile(score.interestingness), share);

            let sum = |steps: Vec<Step>| steps.iter().map(|step| step.cost).sum::<u32>();
            assert_eq!(sum(scores::expansion(library, &known, score.node)), v);
            assert_eq!(sum(scores::vocabulary(library, &known, score.node)), l);
        }
    });
}

#[test]
fn reproving_a_theorem_costs_its_v_with_all_the_others_given() {
    seeded(200, |rng| {
        let case = Case::new(rng);
        let given = Given::new(&case.library, &case.given);
        for &theorem in &case.theorems {
            let others = Vec::from_iter(case.given.iter().copied().filter(|&p| p != theorem));
            let expected = synthetic::proof_lines(&case.constants, theorem, &others);
            assert_eq!(scores::proof_lines_to_reprove(&case.library, &given, theorem), expected);
        }
    });
}

#[test]
fn a_chain_of_100_000_theorems_is_linked_scored_and_explained() {
    const LENGTH: Node = 100_000;
    let link = |node: Node| Constant {
        role: Role::THEOREM,
        statement_length: 5,
        own_lines: 2,
        cited: Vec::from_iter(node.checked_sub(1)),
        mentions: Vec::new(),
    };
    let library = &synthetic::library(&Vec::from_iter((0..LENGTH).map(link)), 5_000);
    assert!((0..LENGTH).all(|node| library.stored_lengths(node) == (2 * (node + 1), 5)));
    let steps = scores::expansion(library, &Given::new(library, &[0]), LENGTH - 1);
    assert_eq!(steps.last().map(|step| (step.node, step.depth)), Some((1, LENGTH - 2)));
}

#[test]
fn a_histogram_holds_each_positive_value_once() {
    seeded(200, |rng| {
        let values =
            (0..rng.usize(..40)).map(|_| scores::interestingness(rng.u32(..12), rng.u32(1..101)));
        let values: Vec<_> = values.collect();
        let bins = Population::new(values.iter().copied()).histogram();
        for bin in &bins {
            assert_eq!(bin.count, values.iter().filter(|v| (bin.from..bin.to).contains(v)).count());
        }
        let positive = values.iter().filter(|&&value| value > 0.0).count();
        assert_eq!(bins.iter().map(|bin| bin.count).sum::<usize>(), positive);
    });
}

#[test]
fn stored_totals_give_what_a_pass_over_the_modules_does() {
    seeded(200, |rng| {
        let Case { library, .. } = &Case::new(rng);
        let count = rng.usize(..=library.module_count());
        let modules = rng.choose_multiple(0..library.module_count() as u32, count);
        let theorems = scores::theorems(library, &modules, false);

        let (users, all) =
            (scores::Users::among(library, &modules), scores::theorems(library, &modules, true));
        for node in 0..library.size() as Node {
            let is_user = |&&user: &&Node| {
                library.declaration(user).role == Role::THEOREM
                    && library.premises(user).contains(&node)
            };
            assert_eq!(users.of_premise(node) as usize, all.iter().filter(is_user).count());
        }

        let values = Vec::from_iter(theorems.iter().map(|&t| stored_interestingness(library, t)));
        let population = Population::of_modules(library, &modules, false);
        assert_eq!(population.size(), values.len());
        for &value in &values {
            let below = values.iter().filter(|&&other| other < value).count();
            assert_eq!(population.percentile(value), 100.0 * below as f64 / values.len() as f64);
        }
        let least = population.highest(3);
        assert!(least.is_none_or(|least| values.iter().filter(|&&v| v >= least).count() >= 3));
    });
}

#[test]
fn a_module_can_be_added_to_the_counts_of_the_others() {
    seeded(100, |rng| {
        let Case { library, theorems, .. } = &Case::new(rng);
        let all = Vec::from_iter(0..library.module_count() as u32);
        let (last, others) = all.split_last().unwrap();
        let users = scores::Users::among(library, others).with(library, *last);
        let added = scores::score_with(library, &users, &Given::default(), theorems, &NoProgress);
        let whole = scores::score(library, &all, &Given::default(), theorems, &NoProgress);
        assert_eq!(format!("{added:?}"), format!("{whole:?}"));

        let of = |modules| Population::of_modules(library, modules, false);
        let last = [*last];
        let shown =
            |all: Population| format!("{:?}", (all.size(), all.histogram(), all.percentile(1.0)));
        assert_eq!(shown(of(others).with(&of(&last))), shown(of(&all)));
    });
}
