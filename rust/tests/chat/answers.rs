//! What each kind of request sends to the language model, and how its reply is parsed.

use interesting_base::progress::NoProgress;
use interesting_llm::chat::{Cohort, Containment, Repair, check_marginal_repair};
use interesting_search::language_model::{Attempt, Declaration, Excerpt, Task};
use interesting_search::tags::tagged_statement;
use serde_json::json;

use super::server::{Server, completion, said};
use super::{KEY, TASK, assert_fails, prove};

const FOUR: [&str; 4] = ["a = b", "b = a", "c = d", "a = b ∧ True"];

#[test]
fn a_request_has_the_model_the_key_and_the_context() {
    let server = Server::saying("<<<STATEMENT>>> P <<<END>>>");
    let client = server.client();
    let [f, t] = ["def f := 1", "theorem t : f = 1"]
        .map(|text| Declaration { name: "f".into(), text: text.into() });
    assert_eq!(
        client.propose(Excerpt { definitions: &[f], premises: &[t] }, 3, 7, &NoProgress).unwrap(),
        ["P"]
    );
    let request = &server.requests()[0];
    assert!(request.head.contains(&format!("authorization: Bearer {KEY}\r\n")));
    assert_eq!((&request.body["model"], &request.body["seed"]), (&json!("tiny"), &json!(7)));
    assert!(request.prompt().contains("def f := 1") && request.prompt().contains("t : f = 1"));
    assert_eq!(client.usage().to_string(), "1 request, 100 tokens in and 10 out");
}

#[test]
fn proposals_are_whole_distinct_and_few_enough() {
    let text = "<think><<<STATEMENT>>> no <<<END>>></think>Here:\n```\n<<<STATEMENT>>>A<<<END>>>\n\
        <<<STATEMENT>>> `A` <<<END>>> <<<STATEMENT>>> <<<END>>> <<<STATEMENT>>> unclosed\n\
        <<<STATEMENT>>>```lean\ntheorem b (n : Nat) : n = n := rfl\n```<<<END>>>\n<<<STATEMENT>>> ∀ n,";
    let client = Server::giving(&[&completion(text, "length")]).client();
    let propose = |count| client.propose(TASK.library, count, 0, &NoProgress).unwrap();
    assert_eq!(propose(9), ["A", "theorem b (n : Nat) : n = n := rfl"]);
    assert_eq!(propose(1), ["A"]);
}

#[test]
fn a_proof_is_found_and_laid_out() {
    let two = "by\n  intro n\n  simp";
    let cases = [
        ("by simp", "by simp"),
        (":= by simp", "by simp"),
        ("```by simp```", "by simp"),
        ("Try ```lean\nintro n\nsimp``` here.", two),
        ("fun n => rfl", "fun n => rfl"),
        ("Hm, by rfl?</think>\nby simp", "by simp"),
        ("intro n\nsimp", two),
        ("by intro n\n   simp", two),
        ("by\r\n\tintro n\r\n\tsimp\r\n", two),
        ("The proof:\nby\nintro n\nsimp", two),
        ("```lean\n  intro n\n  simp\n```", two),
        (
            "```lean\nby rfl\n```\nNo:\n```lean4\nby\n    intro n\n    simp\n```\nIt uses\n```\nfoo\n```",
            two,
        ),
        (
            "```lean\nimport Std\n\n@[simp] theorem t :\n    let k := f (x := 1); P := by\n  intro n\n  simp\n```",
            "import Std\n\n@[simp] theorem t :\n    let k := f (x := 1); P := by\n  intro n\n  simp",
        ),
        ("by\n have h : P := by\n   simp\n exact h", "by\n  have h : P := by\n    simp\n  exact h"),
        ("by have h : P := by\n     simp", "by\n  have h : P := by\n    simp"),
        ("by cases n with\n  | zero => rfl", "by\n  cases n with\n  | zero => rfl"),
        ("```\ntheorem t : P := sorry\n```\n```\nlemma t : P := h\n```", "lemma t : P := h"),
    ];
    let client = Server::new(move |number, _| said(cases[number].0)).client();
    for (text, proof) in cases {
        assert_eq!(prove(&client).as_deref(), Ok(proof), "{text}");
    }
}

#[test]
fn content_may_come_in_parts() {
    let parts = json!([{ "type": "text", "text": "by " }, { "type": "text", "text": "simp" }]);
    assert_eq!(prove(&Server::giving(&[&completion(parts, "stop")]).client()).unwrap(), "by simp");
}

#[test]
fn a_cut_proof_counts_only_if_its_block_is_closed() {
    let cut = |text| prove(&Server::giving(&[&completion(text, "length")]).client());
    assert_eq!(cut("```lean\nby simp\n```\nThis works bec").unwrap(), "by simp");
    for text in ["```lean\nby sim", "by sim", "<think>by simp"] {
        assert_fails(cut(text), "unusable", "INTERESTING_LLM_REPLY_TOKENS");
    }
}

#[test]
fn prompts_are_bounded_and_keep_the_last_errors() {
    let server = Server::saying("by simp");
    let (client, long) = (server.client(), "∀".repeat(50_000));
    let many = vec![Declaration { name: "f".into(), text: long.clone() }; 50];
    let attempt = |n| Attempt { proof: long.clone(), errors: format!("error {n}: {long}") };
    let task = Task {
        library: Excerpt { definitions: &many, premises: &many },
        statement: "",
        file: &long[..3_900],
    };
    client.prove(&task, &(0..9).map(attempt).collect::<Vec<_>>(), &NoProgress).unwrap();
    let _ = client.filter(&[long.as_str(); 40], &NoProgress);
    let _ = client.containment("P", &long, &many, &NoProgress);
    assert_fails(
        client.prove(&Task { file: &long, ..TASK }, &[], &NoProgress),
        "unusable",
        "bytes",
    );
    let requests = server.requests();
    assert_eq!(requests.iter().filter(|request| request.prompt().len() < 25_000).count(), 2);
    assert!((40_000..50_000).contains(&requests[0].prompt().len()));
    assert!(requests[0].prompt().contains("error 8") && !requests[0].prompt().contains("error 0"));
}

#[test]
fn a_repair_has_a_statement_and_a_proof() {
    let repair = |text| Server::saying(text).client().repair(&TASK, &[], &NoProgress);
    let expected = Repair { statement: "0 < n → P".into(), proof: "by omega".into() };
    for text in [
        "<<<STATEMENT>>>\n0 < n → P\n<<<END>>>\n```lean\nby omega\n```",
        "```lean\n<<<STATEMENT>>> 0 < n → P <<<END>>>\nby omega\n```",
        "```\n<<<STATEMENT>>> 0 < n → P <<<END>>>\n```\nProof:\n```lean\nby omega\n```",
    ] {
        assert_eq!(repair(text).as_ref(), Ok(&expected), "{text}");
    }
    assert_fails(repair("by omega"), "unusable", "no statement");
    assert_fails(repair("<<<STATEMENT>>> P <<<END>>>"), "unusable", "no whole proof");
}

#[test]
fn the_filter_points_at_earlier_kept_statements() {
    let filter = |pairs: &[(i32, i32)]| {
        let repeats: Vec<_> =
            pairs.iter().map(|(a, b)| json!({ "statement": a, "of": b })).collect();
        let text = format!("Sure {{:\n```json\n{}\n```", json!({ "repeats": repeats }));
        Server::saying(&text).client().filter(&FOUR, &NoProgress)
    };
    assert_eq!(filter(&[]).unwrap(), [None; 4]);
    assert_eq!(filter(&[(4, 2), (1, 2), (3, 3)]).unwrap(), [None, Some(0), None, Some(0)]);
    for pair in [(5, 1), (2, 0), (2, -1)] {
        assert_fails(filter(&[pair]), "unusable", "");
    }
}

#[test]
fn verdicts_are_validated() {
    let judge = |text: &str| Server::saying(text).client();
    let containment = |text| judge(text).containment("P", "by simp", &[], &NoProgress);
    let named = Containment { score: 5, declaration: Some("Nat.add_zero".into()) };
    assert_eq!(containment(r#"{"score": 5, "declaration": "`Nat.add_zero`"}"#).unwrap(), named);
    assert_eq!(
        containment(r#"{"score": 2}"#).unwrap(),
        Containment { score: 2, declaration: None }
    );
    assert_fails(containment(r#"{"score": 5, "declaration": "None"}"#), "unusable", "names no");
    assert_fails(containment(r#"{"score": 6}"#), "unusable", "1 to 5");

    let cohort = |text| judge(text).cohort(&FOUR, &NoProgress);
    assert_eq!(
        cohort(r#"{"quality": 1, "diversity": 5}"#).unwrap(),
        Cohort { quality: 1, diversity: 5 }
    );
    assert_fails(cohort(r#"{"quality": 0, "diversity": 5}"#), "unusable", "1 to 5");
    assert_fails(cohort("Four out of five."), "unusable", "JSON");

    let ranking = |order| judge(&format!(r#"{{"order": {order}}}"#)).ranking(&FOUR, &NoProgress);
    assert_eq!(ranking("[3, 1, 4, 2]").unwrap(), [2, 0, 3, 1]);
    for order in ["[1, 2, 3]", "[1, 2, 3, 3]", "[0, 1, 2, 3]", "[1, 2, 3, 4, 4]"] {
        assert_fails(ranking(order), "unusable", "once");
    }
}

#[test]
fn judges_use_temperature_zero_and_are_not_told_the_selection_rule() {
    let server = Server::saying("");
    let client = server.client();
    let _ = client.containment("P", "by simp", &[], &NoProgress);
    let _ = (client.cohort(&FOUR, &NoProgress), client.ranking(&FOUR, &NoProgress));
    assert_eq!(client.usage().failures, 3);
    for request in server.requests() {
        assert_eq!(request.body["temperature"], 0.0);
        for word in ["promot", "propos", "interesting", "random", "length"] {
            assert!(!request.prompt().contains(word), "{word}");
        }
    }
}

#[test]
fn a_marginal_repair_keeps_the_connectives_and_most_tokens() {
    let original = "∀ (a b : Nat), a - b + b = a ∧ ¬ a < 0";
    let check = |repaired| check_marginal_repair(original, repaired);
    assert_eq!(check("∀ (a b : Nat), b ≤ a → a - b + b = a ∧ ¬ a < 0"), Ok(()));
    assert_eq!(check(r"forall (a b : Nat), b <= a -> a-b+b=a/\Not (a<0)"), Ok(()));
    let or = check(r"∀ (a b : Nat), a - b + b = a ∧ ¬ a < 0 \/ True");
    assert_eq!(or.unwrap_err(), "the repair changes the number of ∨ from 0 to 1");
    assert!(check("∀ (a b : Nat), a - b + b = a -- ∧ ¬ a < 0").unwrap_err().contains("comment"));
    assert!(check("∀ (x : Int), x = x ∧ ¬ False").unwrap_err().contains("of the tokens"));
    assert!(check_marginal_repair("p <-> q", "p -> q").unwrap_err().contains('↔'));
    assert_eq!(check_marginal_repair("a b c d e f g", "a b c d e f g h i j"), Ok(()));
    assert!(check_marginal_repair("a b c d e f g", "a b c d e f g h i j k").is_err());
}

#[test]
fn a_response_has_exactly_one_tagged_statement() {
    assert_eq!(tagged_statement("So: <<<STATEMENT>>>\n a = a\n<<<END>>>."), Ok("a = a"));
    for response in ["a", "S a", "S \nE", "E a S", "S a E S b E", "S a E E", "S S a E"] {
        let response = response.replace('E', "<<<end>>>").replace('S', "<<<STATEMENT>>>");
        assert!(tagged_statement(&response.replace("end", "END")).is_err(), "{response}");
    }
}

#[test]
fn no_text_makes_a_reader_panic() {
    const PIECES: &str = "by|theorem |let |:=|:|```|`|lean|\n|\t| |\u{a0}|(|⟩|∀|<->|/\\|é|{|}|calc|\
        <think>|</think>|<<<STATEMENT>>>|<<<END>>>";
    fn text(rng: &mut fastrand::Rng) -> String {
        let pieces: Vec<_> = PIECES.split('|').collect();
        (0..rng.usize(..24)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
    }
    let server = Server::new(|number, _| {
        let rng = &mut fastrand::Rng::with_seed(number as u64);
        let text = format!("<<<STATEMENT>>>{}<<<END>>>{}", text(rng), text(rng));
        completion(text, if rng.bool() { "stop" } else { "length" })
    });
    crate::seeded(100, |rng| {
        let _ = (check_marginal_repair(&text(rng), &text(rng)), tagged_statement(&text(rng)));
        let _ = server.client().repair(&TASK, &[], &NoProgress);
    });
}
