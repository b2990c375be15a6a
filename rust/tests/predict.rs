//! The dataset's groups, label leaks in the features, the model's laws, and the accuracy measures.

use std::collections::BTreeSet;
use std::convert::Infallible;

use fastrand::Rng;
use interesting_base::progress::NoProgress;
use interesting_inference::model::Model;
use interesting_predict::estimator::{Estimator, Provider};
use interesting_research::dataset::{Example, Place, Query, Sampler, label};
use interesting_research::evaluation::Boosting;
use interesting_research::evaluation::metrics::{Accuracy, Observation, calibration};
use interesting_scoring::facts::Role;
use interesting_scoring::library::{Library, ModuleId, Node};
use interesting_scoring::statements::{StatementStore, Statements, Usage};

use crate::seeded;
use crate::synthetic::{self, Constant};

const MODULES: usize = 12;

/// The encoded statements of `module`'s theorems. Each statement is one fixed term applied to the
/// constants that the theorem mentions.
fn statements(library: &Library, module: ModuleId) -> Vec<u8> {
    let (mut terms, mut theorems) = (Vec::<(u8, u64)>::new(), Vec::new());
    for node in library.nodes(module).filter(|&node| library.declaration(node).role.is_scored()) {
        let mut mentions = library.mentions(node).to_vec();
        mentions.sort_unstable();
        terms.push((7, 0));
        for constant in mentions {
            let last = terms.len() as u64 - 1;
            terms.extend([(1, constant.into()), (3, (last + 1) | last << 32)]);
        }
        theorems.push((u64::from(node), terms.len() as u32 - 1));
    }
    encode(&terms, &theorems)
}

/// The extractor's encoding of `terms`, each a tag and a word, and of `theorems`, each a key and a
/// term.
fn encode(terms: &[(u8, u64)], theorems: &[(u64, u32)]) -> Vec<u8> {
    let mut bytes = Vec::from((terms.len() as u32).to_le_bytes());
    terms.iter().for_each(|(tag, word)| bytes.extend([*tag].into_iter().chain(word.to_le_bytes())));
    bytes.extend((theorems.len() as u32).to_le_bytes());
    for (key, term) in theorems {
        bytes.extend([&key.to_le_bytes()[..], &[0; 8], &term.to_le_bytes()].concat());
    }
    bytes
}

fn example(constants: &[Constant], query: &Query) -> Example {
    let library = &synthetic::library(constants, MODULES);
    let store =
        StatementStore::new(library, |module, _| Ok::<_, Infallible>(statements(library, module)));
    Example::all(&store, std::slice::from_ref(query), &NoProgress).unwrap().remove(0)
}

/// The model's whole input for `query`, as text to compare.
fn shown(constants: &[Constant], query: &Query) -> String {
    let case = example(constants, query).case;
    let premises = Vec::from_iter(case.premises.iter().map(|p| (&p.text, p.features)));
    let rows = case
        .premise_sets
        .iter()
        .map(|row| (&row.given, row.remaining, row.covered, row.is_restated, row.gaps));
    let target_features =
        (&case.target.text, case.target.summary, case.target.neighbours, case.target.program);
    format!("{:?}", (target_features, premises, Vec::from_iter(rows)))
}

#[test]
fn no_feature_sees_the_proof_its_users_or_what_comes_later() {
    seeded(60, |rng| {
        let mut constants = synthetic::random(rng, MODULES);
        let theorems = synthetic::theorems(&constants);
        let target = theorems[rng.usize(theorems.len() / 2..theorems.len())];
        let sets = vec![Vec::new(), rng.choose_multiple(theorems.iter().copied(), 8)];
        let query =
            Query { target, place: [Place::InFile, Place::Elsewhere][rng.usize(..2)], sets };
        let before = shown(&constants, &query);

        for &node in theorems.iter().filter(|&&node| node >= target) {
            let constant = &mut constants[node as usize];
            constant.own_lines += 7;
            constant.cited = vec![target, rng.u32(..node), rng.u32(..node)];
            if node > target {
                constant.mentions = vec![rng.u32(..node), rng.u32(..node)];
            }
        }
        assert_eq!(shown(&constants, &query), before);

        let neighbour = example(&constants, &query).neighbours[0];
        constants[neighbour as usize].own_lines += 7;
        assert_ne!(shown(&constants, &query), before);
    });
}

#[test]
fn the_uses_of_a_definition_are_told_apart() {
    // As in `inductive T | leaf`, `def f : T → T` and `∀ x : T, f (f x) = f leaf`.
    let constant = |mentions| Constant {
        role: Role::DEFINITION,
        statement_length: 1,
        own_lines: 1,
        cited: Vec::new(),
        mentions,
    };
    let leaf = Constant { role: Role::GENERATED, ..constant(vec![0]) };
    let library = &synthetic::library(&[constant(vec![1]), leaf, constant(vec![0])], 1);
    let apply = |function: u64, argument: u64| (3, function | argument << 32);
    let atoms = [(1, 0), (1, 1), (1, 2), (0, 0), (2, 9)];
    let compounds = [apply(2, 3), apply(2, 5), apply(2, 1), apply(4, 6), apply(8, 7), (5, 9 << 32)];
    let bytes = encode(&[&atoms[..], &compounds].concat(), &[(0, 10)]);
    let usage = Statements::decode(&bytes).unwrap().get(0).unwrap().usage(library, &[0, 1, 2], 2);
    let (parts, sides) = ([2, 1, 0], [1, 1]);
    assert_eq!(usage, Usage { parts, sides, nested: 1, on_patterns: 1, on_variables: 1 });
}

#[test]
fn a_group_is_one_step_of_expansion_with_exact_labels() {
    seeded(20, |rng| {
        let constants = synthetic::random(rng, MODULES);
        let library = &synthetic::library(&constants, MODULES);
        let (sampler, roots) =
            (Sampler { library, seed: rng.u64(..) }, synthetic::theorems(&constants));
        let groups = sampler.groups(&roots, usize::MAX, &NoProgress).unwrap();
        assert!(groups.len() > 20);
        assert_eq!(sampler.groups(&roots, 20, &NoProgress).unwrap().len(), 20);
        assert_eq!(sampler.groups(&roots, usize::MAX, &NoProgress).unwrap(), groups);
        for group in &groups {
            assert!(groups.iter().filter(|other| other.root == group.root).count() <= 9);
            let rows = group.rows(library);
            let labels = rows
                .each_ref()
                .map(|row| synthetic::proof_lines(&constants, row.target, &row.premises));
            assert_eq!(
                rows.each_ref().map(|row| label(library, row.target, &row.premises)),
                labels
            );
            let [base, keep, remove, drop, context, native] = labels;
            assert_eq!((base, keep), (remove + native, remove));
            assert_eq!(native, constants[group.lemma as usize].own_lines);
            assert!(base <= 500 && base <= drop && native <= context);
            let set = |role: usize| BTreeSet::from_iter(&rows[role].premises);
            assert!(set(3).is_subset(&set(0)) && set(2).contains(&group.lemma));
        }
    });
}

#[test]
fn a_premise_never_raises_the_prediction_and_the_target_itself_costs_nothing() {
    let model = Model::open(None, Provider::Embedded).unwrap();
    let model = std::panic::AssertUnwindSafe(&model);
    seeded(6, |rng: &mut Rng| {
        let mut constants = synthetic::random(rng, MODULES);
        let mut theorems = synthetic::theorems(&constants);
        let target = theorems.pop().unwrap();
        let twin = theorems.remove(theorems.len() / 2);
        constants[twin as usize].mentions.retain(|&constant| constant < twin);
        constants[target as usize].mentions = constants[twin as usize].mentions.clone();
        rng.shuffle(&mut theorems);
        let sets = (0..12).map(|count| theorems[..count].to_vec()).chain([vec![twin]]);
        let query = |set: Vec<Node>| Query { target, place: Place::InFile, sets: vec![set] };
        let estimate = |set| {
            model.estimate(&[&example(&constants, &query(set)).case], &NoProgress).unwrap()[0][0]
        };
        let estimates = Vec::from_iter(sets.map(estimate));
        assert!(estimates.is_sorted_by(|fewer, more| fewer.lines >= more.lines), "{estimates:?}");
        assert!(estimates.iter().all(|e| e.low <= e.lines && e.lines <= e.high));
        assert!(estimates[0].lines >= 1.0 && estimates[12].high == 0.0);
    });
}

#[test]
fn the_measures_have_their_textbook_values() {
    let pairs = [(1.0, 3.0), (3.0, 1.0), (7.0, 7.0), (127.0, 63.0)];
    let observations = pairs.map(|(label, predicted)| Observation { label, predicted });
    let accuracy = Accuracy::of(&observations);
    assert_eq!((accuracy.rows, accuracy.mae, accuracy.median_error), (4, 17.0, 2.0));
    // In units of ln 2 the labels are 1, 2, 3 and 7, and three predictions are off by 1.
    assert!((accuracy.log_r2 - (1.0 - 3.0 / 20.75)).abs() < 1e-12);
    assert!((accuracy.spearman - 0.8).abs() < 1e-12);
    let bins = calibration(&observations).into_iter().map(|bin| (bin.rows, bin.quartiles));
    assert_eq!(Vec::from_iter(bins), [(3, [2.0, 5.0]), (1, [63.0, 63.0])]);
}

#[test]
fn boosted_trees_fit_what_they_may_and_never_fall_in_an_increasing_input() {
    seeded(5, |rng| {
        let inputs = Vec::from_iter((0..2000).map(|_| [(); 4].map(|()| rng.f32())));
        let label = |[a, b, c, d]: &[f32; 4]| f64::from(2.0 * a + (9.0 * b).sin() * c - d);
        let rows = Vec::from_iter(inputs.iter().map(|inputs| (&inputs[..], label(inputs))));
        let boosting =
            Boosting { trees: 80, learning_rate: 0.2, max_depth: 5, increasing: 0, max_pull: 0.5 };
        let free = boosting.fit(&rows, &NoProgress).unwrap();
        let rising = Boosting { increasing: 2, ..boosting }.fit(&rows, &NoProgress).unwrap();
        let mut error = 0.0;
        for _ in 0..500 {
            let low = [(); 4].map(|()| rng.f32());
            let mut high = low;
            high[rng.usize(..2)] += rng.f32() / 4.0;
            assert!(rising.value(&low) <= rising.value(&high));
            error += (free.value(&low) - label(&low)).abs() / 500.0;
        }
        assert!(error < 0.1, "{error}");
    });
}
