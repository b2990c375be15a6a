//! The promotion rules, the scores of a run, and reading a stored `run.json`.

use std::path::Path;

use interesting_research::discover::{MeanInterestingness, Rule, Run, Status, Theory};
use serde_json::{Value, json};

/// A proved candidate of `family`, whose proof has `lines` lines and whose statement has `length`
/// characters.
fn proved(name: &str, family: &str, lines: usize, length: u32, cites: &[&str]) -> Value {
    let text = format!("by{}", "\n  induction".repeat(lines));
    json!({
        "statement": name, "name": name, "fate": "proved", "proposer": "test", "context": 0,
        "key": 0, "cost": 0, "guess": false, "functions": [family],
        "proof": { "declaration": format!("theorem {name}"), "text": text, "prover": "test",
            "cites": cites, "statement_length": length },
    })
}

/// A run that has finished `rounds`, and has promoted `promote` theorems in each by `rule`.
fn promoted(rule: Rule, promote: usize, seed: u32, rounds: &[&[Value]]) -> Run {
    let settings = json!({ "about": [], "premises": 20, "recent": 5, "candidates": 400,
        "promote": promote, "rule": rule, "seed": seed });
    let mut run = Run::new(Vec::new(), vec!["A".into()], serde_json::from_value(settings).unwrap());
    for candidates in rounds {
        let round =
            json!({ "stage": "searched", "seconds": 1, "contexts": [], "candidates": candidates });
        run.rounds.push(serde_json::from_value(round).unwrap());
        run.promote();
    }
    run
}

/// The names of the candidates that have `status`, concatenated.
fn names(run: &Run, status: Status) -> String {
    run.candidates().filter(|c| c.status == status).map(|candidate| &*candidate.name).collect()
}

#[test]
fn each_rule_promotes_by_its_own_score() {
    let round = [
        proved("a", "f", 2, 10, &[]),
        proved("b", "g", 9, 90, &[]),
        proved("c", "h", 1, 20, &["a", "Nat.add_comm"]),
        proved("d", "i", 4, 80, &[]),
    ];
    let picked = |rule, seed| names(&promoted(rule, 2, seed, &[&round]), Status::Promoted);
    assert_eq!(picked(Rule::Interestingness, 0), "ac");
    assert_eq!(picked(Rule::Length, 0), "bd");
    assert_eq!(picked(Rule::All, 0), "abcd");
    let drawn =
        std::collections::BTreeSet::from_iter((0..60).map(|seed| picked(Rule::Random, seed)));
    assert_eq!(Vec::from_iter(drawn), ["ab", "ac", "ad", "bc", "bd", "cd"]);
}

#[test]
fn no_family_fills_a_round_while_others_are_left() {
    let mut round = Vec::from_iter(["a", "b", "c", "d"].map(|name| proved(name, "f", 9, 10, &[])));
    assert_eq!(names(&promoted(Rule::Interestingness, 3, 0, &[&round]), Status::Promoted), "abc");
    round.extend([proved("e", "g", 1, 99, &[]), proved("f", "h", 1, 99, &[])]);
    assert_eq!(names(&promoted(Rule::Interestingness, 3, 0, &[&round]), Status::Promoted), "aef");
}

#[test]
fn lemmas_are_kept_and_count_towards_v_only_in_their_own_round() {
    let first = [
        proved("a", "f", 1, 10, &["c", "b"]),
        proved("b", "f", 2, 900, &["c"]),
        proved("c", "f", 4, 900, &[]),
        proved("d", "f", 8, 900, &[]),
    ];
    // The name of a theorem that was not kept is free again.
    let second = [proved("e", "f", 1, 10, &["b", "d"]), proved("d", "f", 2, 900, &[])];
    let run = promoted(Rule::Interestingness, 1, 0, &[&first, &second]);
    assert_eq!(
        (names(&run, Status::Promoted), names(&run, Status::Lemma)),
        ("ae".into(), "bcd".into())
    );
    let scores = run.rounds.iter().map(|round| round.candidates[0].scores.unwrap());
    let scores = scores.map(|s| (s.proof_lines, s.interestingness, s.total_interestingness));
    assert_eq!(Vec::from_iter(scores), [(7, 70.0, 70.0), (3, 30.0, 90.0)]);
    assert_eq!(run.means(1), MeanInterestingness { round: Some(30.0), cumulative: Some(50.0) });
    let file = Theory::of(&run).lean_source();
    assert_eq!(String::from_iter(file.lines().filter_map(|l| l.strip_prefix("theorem "))), "cbade");
}

/// Adds a round with the definition `new`, which is 100 characters long, to `run`, and finishes it.
fn with_definition(mut run: Run, candidates: &[Value]) -> Run {
    let new = json!({ "name": "T.new", "kind": "sum", "declaration": "def T.new", "length": 100,
        "kept": false });
    let round = json!({ "stage": "searched", "seconds": 1, "contexts": [],
        "candidates": candidates, "definitions": [new] });
    run.push(serde_json::from_value(round).unwrap());
    run.promote();
    run
}

#[test]
fn a_definition_stays_only_if_its_theorems_reach_the_usual_i_together() {
    let run = |lines| {
        let usual = promoted(Rule::Interestingness, 5, 0, &[&[proved("a", "f", 2, 50, &[])]]);
        let about = [proved("x.new", "f", lines, 50, &[]), proved("y.new", "f", 3, 50, &[])];
        with_definition(usual, &about)
    };
    // The usual I is 4, and the two statements and the definition have 200 characters.
    let (paid, unpaid) = (run(5), run(4));
    assert_eq!(names(&paid, Status::Promoted), "ax.new");
    assert_eq!(paid.rounds[1].candidates[0].scores.unwrap().description_length, 150);
    assert_eq!(names(&unpaid, Status::Promoted), "a");
    let has_definition = |run: &Run| Theory::of(run).lean_source().contains("def T.new");
    assert_eq!((paid.format, has_definition(&paid), has_definition(&unpaid)), (2, true, false));
}

#[test]
fn neither_a_corollary_nor_a_stuck_goal_is_promoted() {
    let mut corollary = proved("b", "g", 1, 10, &["a"]);
    corollary["proof"]["text"] = "by\n  simp [a]".into();
    let mut step = proved("c", "h", 9, 10, &[]);
    step["proposer"] = "stuck goal".into();
    let round = [proved("a", "f", 9, 90, &[]), corollary, step];
    for rule in [Rule::Interestingness, Rule::All] {
        assert_eq!(names(&promoted(rule, 2, 0, &[&round]), Status::Promoted), "a");
    }
}

/// A candidate that the prover fails on, and whose best partial proof leaves `stuck` open.
fn open(statement: &str, predicted: f64, stuck: &[&str]) -> Value {
    json!({ "statement": statement, "fate": "open", "proposer": "test", "context": 0, "key": 7,
        "cost": 0, "guess": false, "predicted_interestingness": predicted, "stuck": stuck })
}

#[test]
fn the_next_round_starts_from_the_most_promising_failures() {
    let first = [open("a", 2.0, &["x", "b"]), open("b", 5.0, &["y"]), open("c", 3.0, &["y", "z"])];
    let run = promoted(Rule::All, 1, 0, &[&first]);
    assert_eq!(String::from_iter(run.stuck_goals().iter().map(|goal| &*goal.statement)), "yzx");
    assert_eq!(run.settled_keys(), [0; 0]);
    let run = promoted(Rule::All, 1, 0, &[&first, &first[1..2]]);
    let ordered = run.by_promise(run.rounds[0].candidates.iter().collect());
    // `b` has failed twice: 5 / 3, against 3 / 2 and 2 / 2.
    assert_eq!(String::from_iter(ordered.iter().map(|c| &*c.statement)), "bca");
    assert_eq!(run.settled_keys(), [7, 7]);
}

#[test]
fn a_run_is_dry_only_when_nothing_is_new() {
    let (old, new) = ([open("a", 1.0, &[])], [open("b", 1.0, &[])]);
    let is_dry = |rounds: &[&[Value]]| promoted(Rule::All, 1, 0, rounds).has_run_dry();
    assert!(is_dry(&[&old, &old]));
    assert!(!is_dry(&[&old]) && !is_dry(&[&old, &new]));
}

#[test]
fn a_score_is_rounded_in_the_lean_file_as_on_the_page() {
    let run = promoted(Rule::All, 1, 0, &[&[proved("a", "f", 1, 32, &[])]]);
    assert!(Theory::of(&run).lean_source().contains("I = 3.13 (V = 1, L = 32)"));
}

#[test]
fn a_run_of_format_1_is_read_without_loss() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/run-1");
    let stored: Value =
        serde_json::from_slice(&std::fs::read(folder.join("run.json")).unwrap()).unwrap();
    assert_eq!(json!(Run::read(&folder).unwrap().unwrap()), stored);
}
