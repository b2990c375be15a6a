//! Seeded fuzzing of the code that parses outside input: sources, cache files and `.ilean` files.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use interesting_base::cache::{Cache, Table};
use interesting_project::formats::ilean;
use interesting_scoring::facts::wire::{Constant, Extracted, Kind, Ranges};
use interesting_scoring::facts::{Facts, Flags, Text, assemble};
use interesting_scoring::library::Layer;
use interesting_scoring::source::{self, Position, Span};

use crate::seeded;
use crate::synthetic;

const FRAGMENTS: &str = "/- -/ -- /-- \" \\ ' r# # ( ) [ ] { } ⟨ ⟩ « » | || <| |> := => ↦ <- ← . ` : \
    where with match fun λ let have by theorem instance alias to_additive (priority namespace end \
    section variable include omit in mutual private @[ ∀ , ; x é 𝕜 0 \u{feff}";

/// A random sequence of fragments of Lean syntax and whitespace.
fn random_source(rng: &mut Rng) -> String {
    let pieces: Vec<_> = FRAGMENTS.split(' ').collect();
    let gaps = ["", "", " ", " ", "\n", "\n  ", "\r\n", "\t"];
    let pair = |_| [rng.choice(&pieces), rng.choice(&gaps)].map(|piece| *piece.unwrap());
    (0..1 << 5).flat_map(pair).collect()
}

/// Truncates, extends or corrupts `bytes` at random.
fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    match rng.u8(..5) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << rng.u8(..8),
        2 => bytes.insert(at, rng.u8(..)),
        3 => bytes.extend([0; 8]),
        _ => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = !*byte),
    }
}

#[test]
fn the_scanner_splits_any_text_within_bounds() {
    seeded(20_000, |rng| {
        let text = random_source(rng);
        source::header(&text);
        assert!(source::statement_length(&text) as usize <= text.trim_ascii().chars().count());
        assert!((1..=text.lines().count().max(1)).contains(&(source::own_lines(&text) as usize)));
        if let Some(source::Split { statement, proof, .. }) = source::split(&text, rng.usize(..20))
        {
            let opener = text.strip_prefix(statement).unwrap().strip_suffix(proof).unwrap();
            assert!(
                [":=", "where"].contains(&opener) || opener.is_empty() && proof.starts_with('|')
            );
        }
    });
}

#[test]
fn any_text_has_an_outline_in_order() {
    seeded(20_000, |rng| {
        let text = random_source(rng);
        let starts: Vec<_> = source::outline(&text).iter().map(|item| item.lines.start).collect();
        assert!(
            starts.is_sorted() && starts.iter().all(|&line| line as usize <= text.lines().count())
        );
    });
}

#[test]
fn line_endings_change_no_measure() {
    seeded(5_000, |rng| {
        let plain = random_source(rng).replace(['\r', '\''], "");
        let measures = |text: &str| (source::statement_length(text), source::own_lines(text));
        assert_eq!(measures(&plain), measures(&plain.replace('\n', "\r\n")), "{plain:?}");
    });
}

#[test]
fn any_positions_give_whole_facts_or_none() {
    seeded(20_000, |rng| {
        let text = random_source(rng);
        let position = |rng: &mut Rng| Position { line: rng.u32(..3), column: rng.u32(..8) };
        let constant = |key| {
            let mut positions = [(); 4].map(|()| position(rng));
            if rng.u8(..8) > 0 {
                positions.sort();
            }
            let span =
                |start: usize, end: usize| Span { start: positions[start], end: positions[end] };
            Constant {
                key,
                name: "x",
                kind: [Kind::Theorem, Kind::Definition][rng.usize(..2)],
                flags: Flags::default(),
                ranges: Some(Ranges { whole: span(0, 3), name: span(1, 2) }),
                head: 0,
                mentions: vec![1],
                uses: vec![7],
            }
        };
        let extracted =
            Extracted { constants: (0..2).map(constant).collect(), translations: vec![] };
        let printed = Text::Printed([(0, ": p")].into_iter().collect());
        let splitter = source::Splitter::new(&text);
        let text = if rng.bool() { Text::Source(&splitter) } else { printed };
        if let Some(facts) = assemble(extracted, &text, vec![(position(rng), 1)]) {
            assert_eq!((facts.declarations.len(), facts.cited.len(), facts.keys.len()), (2, 2, 3));
        }
    });
}

#[test]
fn a_damaged_cache_file_is_a_miss() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(Some(folder.path().into()), "test");
    seeded(500, |rng| {
        cache.write("facts", &Table::of(&synthetic::facts(&synthetic::random(rng, 1), 0)));
        assert!(cache.map("facts").unwrap().view::<Facts>().is_ok());
        let path = cache.path("facts").unwrap();
        let mut bytes = fs::read(&path).unwrap();
        damage(rng, &mut bytes);
        fs::write(path, bytes).unwrap();
        assert!(cache.read("facts").is_none() && cache.map("facts").is_none());
    });
}

#[test]
fn lengths_in_a_table_never_reach_outside_it() {
    seeded(5_000, |rng| {
        let facts = synthetic::facts(&synthetic::random(rng, 1), 0);
        let Table::Memory(mut words) = Table::of(&facts) else { panic!("it is not in memory") };
        let (at, size) = (rng.usize(..words.len()), size_of_val(&words[..]));
        words[at] = rng.u64(..) >> rng.u32(..64);
        let table = Table::Memory(words);
        assert!(table.view::<Layer>().is_err());
        assert!(table.view::<Facts>().ok().is_none_or(|facts| size_of_val(&*facts.keys) < size));
    });
}

#[test]
fn a_damaged_ilean_is_read_or_named_in_the_error() {
    let whole = r#"{"version":5,"references":{"{\"c\":{\"m\":\"M\",\"n\":\"a\"}}":
        {"usages":[[1,2,1,3,"b"],[4,5,4,6]],"definition":null}}}"#;
    let read = |json: &str| ilean::citations(Path::new("M.ilean"), json);
    assert_eq!(read(whole).unwrap().len(), 2);
    insta::assert_snapshot!(
        read(&whole.replace(":5", ":6")).unwrap_err(),
        @"M.ilean has .ilean version 6, and this release of interesting reads version 5. It was made for Lean 4.33.0. Use a release that is nearer to this project's Lean."
    );
    seeded(5_000, |rng| {
        let mut bytes = whole.into();
        damage(rng, &mut bytes);
        match read(&String::from_utf8_lossy(&bytes)) {
            Ok(citations) => assert!(citations.len() <= 2),
            Err(error) => assert!(error.to_string().starts_with("M.ilean ")),
        }
    });
}
