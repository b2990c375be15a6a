//! The retrieval scores and measures, on examples small enough to check by hand.

use interesting_research::ground::citations::{CitationGraph, MAX_CITED};
use interesting_research::ground::hits::{gap, hits_at};
use interesting_research::ground::keywords::{Keywords, terms};
use interesting_research::ground::paper::Paper;
use interesting_research::ground::propagate::{Pooling, propagate, top_indices};
use interesting_research::ground::vectors::{Vectors, quantise};
use interesting_scoring::source::{docstrings, shorten_signature};

#[test]
fn context_goes_two_hops_and_no_further() {
    let path = [(0, 1), (2, 1), (2, 3)];
    let with = |pooling| propagate(&[8.0, 0.0, 0.0, 0.0, 5.0], &path, 0.5, pooling);
    assert_eq!(with(Pooling::Mean), [5.0, 1.0, 0.5, 0.0, 5.0]);
    assert_eq!(with(Pooling::Max(1.0)), [6.0, 2.25, 2.0, 0.5, 3.0]);
    assert_eq!(top_indices(&[1.0, 3.0, 1.0, 2.0], 3), [1, 3, 0]);
}

#[test]
fn hits_and_gap() {
    assert_eq!(hits_at(10, &[Some(0), Some(9), Some(10), None]), 0.5);
    assert_eq!(gap(&[1.0, 0.5, 0.25, 0.0], &[0, 1], &[2, 3]), 0.625);
}

#[test]
fn keywords_match_the_parts_of_names_and_favour_rare_ones() {
    let documents = ["List.mergeSort_perm", "List.length_map", "List.map_map", "Nat.gcd a b"];
    let keywords = Keywords::new(&documents.into_iter().map(terms).collect());
    let scores = keywords.scores("Sorting a list by Merges");
    assert_eq!((scores[0], scores[3]), (1.0, 0.0));
    assert!(0.0 < scores[1] && scores[1] < 0.5);
    assert_eq!(keywords.scores("unheard"), [0.0; 4]);
}

#[test]
fn a_byte_a_dimension_keeps_the_cosine() {
    crate::seeded(20, |rng| {
        let mut draw = || Vec::from_iter((0..384).map(|_| rng.f32() - 0.3));
        let (a, b) = (draw(), draw());
        let dot = interesting_llm::embed::cosine;
        let exact = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
        assert!(
            (Vectors::from_iter([quantise(&a)]).cosines(&quantise(&b))[0] - exact).abs() < 2e-3
        );
    });
}

#[test]
fn of_many_references_the_influential_and_the_alike_are_kept() {
    let paper = |title: &str| Paper::new(title, "").unwrap();
    let mut cited = Vec::from_iter((0..50).map(|n| paper(&format!("Bread {n}"))));
    cited.extend([
        paper("Prime gaps"),
        paper("twin primes"),
        Paper { influential: true, ..paper("Sieves") },
    ]);
    let graph = CitationGraph::new(paper("Twin primes"), cited);
    assert_eq!((graph.papers.len(), graph.candidates), (1 + MAX_CITED, 52));
    assert_eq!([29, 30].map(|place| &graph.papers[place].title), ["Prime gaps", "Sieves"]);
    assert!((graph.weights().iter().sum::<f32>() - 1.0).abs() < 1e-5);
}

#[test]
fn a_gist_keeps_the_claim_and_the_last_binders() {
    let signature = "{α} [BEq α] (l : List (α × α)) (h : l ≠ []) : (l.head h) ∈ l";
    assert_eq!(
        shorten_signature(signature, 99),
        "(l : List (α × α)) (h : l ≠ []) : (l.head h) ∈ l"
    );
    assert_eq!(shorten_signature(signature, 30), "(h : l ≠ []) : (l.head h) ∈ l");
    assert_eq!(shorten_signature("(n : Nat := 1) : Nat := n + 1", 99), "(n : Nat := 1) : Nat");
    let found =
        docstrings("/-! No. -/\n/-- One\nTwo -/\n-- x\n@[simp]\ndef a := \"/-- No. -/\"\ndef b");
    assert_eq!(Vec::from_iter(found), [(5, "One\nTwo")]);
}
