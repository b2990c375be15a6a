//! Parsing files of papers, paper ids and dates, in the forms that users supply.

use interesting_research::ground::date::Date;
use interesting_research::ground::files::parse;
use interesting_research::ground::paper::public_id;

const BIBTEX: &str = r#"% Saved by someone@example.org
@string{jnt = "Number Theory"}
@ARTICLE{One,
  Title = {On {P}rime
           gaps},
  abstract = "Gaps $p_{n+1}$.", journal = jnt, year = 2019, month = mar,
  doi = {10.1000/ABC}, cites = {two},
}
@comment{nothing}
@misc{two, title = {Sieves}}
"#;

const JSON: [&str; 4] = [
    r#"[{"id": "one", "title": "On Prime gaps", "abstract": "Gaps $p_{n+1}$.", "date": "2019-03",
         "doi": "10.1000/abc", "references": ["TWO"]}, {"id": "two", "title": "Sieves"}]"#,
    r#"{"ID": "One", "Title": "On Prime gaps", "Summary": "Gaps $p_{n+1}$.", "publication_date": "2019/3", "url": "https://doi.org/10.1000/ABC", "cites": ["two"]}

{"id": "two", "title": "Sieves", "abstract": null}
{"id": "two", "title": "Sieves"}"#,
    r#"{"paperId": "one", "title": "On Prime gaps", "abstract": "Gaps $p_{n+1}$.", "year": 2019,
        "publicationDate": "2019-03", "externalIds": {"DOI": "10.1000/ABC"},
        "references": [{"paperId": "two", "title": "Sieves"}]}"#,
    r#"{"items": [{"id": "one", "title": "On Prime gaps", "abstract": "Gaps $p_{n+1}$.", "references": ["two"],
        "issued": {"date-parts": [["2019", 3.0]]}, "DOI": "10.1000/ABC"}, {"id": "two", "title": "Sieves"}]}"#,
];

#[test]
fn every_form_of_a_file_gives_the_same_papers() {
    let expected = parse(BIBTEX.as_bytes()).unwrap().papers;
    let [one, two] = &expected[..] else { panic!("{expected:?}") };
    assert_eq!(one.text(), "On Prime gaps. Gaps $p_{n+1}$.");
    assert_eq!((one.date, &one.ids[1][..]), ("2019-03".parse().ok(), "DOI:10.1000/abc"));
    assert!(one.cites(two) && !two.cites(one));
    for text in JSON.into_iter().chain([BIBTEX]) {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), windows.as_bytes(), &wide] {
            let read = parse(bytes).unwrap();
            assert_eq!((&read.papers, &read.problems[..]), (&expected, &[][..]), "{text}");
        }
    }
}

#[test]
fn a_bad_row_is_named_and_a_file_of_none_is_refused() {
    let read = parse(b"{\"title\": \n{\"title\": \"Good\"}\n{\"year\": 2000}\n7").unwrap();
    assert_eq!(read.papers.len(), 1);
    let reasons =
        ["1 is left out: it is not JSON", "3 is left out: it has no title", "4 is left out"];
    assert!(reasons.iter().enumerate().all(|(n, reason)| read.problems[n].contains(reason)));
    for empty in ["", "[]", "{}", "title,year", "@misc{a, year = 2000}"] {
        assert!(parse(empty.as_bytes()).unwrap_err().starts_with("holds no paper"), "{empty}");
    }
    assert!(parse(b"[\n{\"title\": \"Cut\"}\n").unwrap_err().contains("at line 3"));
}

#[test]
fn abbreviations_are_expanded_in_order_and_within_a_limit() {
    let text = r#"@STRING(Primes = "{P}rimes")
        @string{twin = "Twin " # primes}
        @misc{a, title = twin # " in " # unknown}
        @string{twin = twin # "!"}
        @misc{b, title = TWIN}"#;
    let titles = parse(text.as_bytes()).unwrap().papers.into_iter().map(|paper| paper.title);
    assert_eq!(Vec::from_iter(titles), ["Twin Primes in unknown", "Twin Primes!"]);

    let doubling = "@string{x = x # x}\n".repeat(80) + "@misc{a, title = {Kept}}";
    let read = parse(doubling.as_bytes()).unwrap();
    assert_eq!(read.papers[0].title, "Kept");
    assert!(read.problems[0].contains("expands to over 64 MiB"), "{:?}", read.problems);
}

#[test]
fn a_date_is_read_as_bibliographies_write_it_or_else_named() {
    let read =
        |fields: &str| parse(format!("@misc{{a, title = {{T}}, {fields}}}").as_bytes()).unwrap();
    for (fields, date) in [
        ("year = {2020a}", "2020"),
        ("year = {2020b}, month = mar", "2020-03"),
        ("date = {2019-05/2019-06}", "2019-05"),
        ("date = {2019-05-04/}", "2019-05-04"),
        ("date = {2019/05/04}", "2019-05-04"),
        ("date = {1723~}", "1723"),
        ("year = {1998/99}", "1998"),
        ("year = {1998--1999}, month = {Winter}", "1998"),
    ] {
        let read = read(fields);
        assert_eq!((read.papers[0].date, read.problems), (date.parse().ok(), vec![]), "{fields}");
    }
    for date in ["in press", "01/02/2024"] {
        let read = read(&format!("year = {{{date}}}"));
        let warning = format!("line 1 has no date: {date:?} does not start with a year");
        assert_eq!((read.papers[0].date, read.problems), (None, vec![warning]));
    }
}

#[test]
fn damaged_files_never_panic() {
    crate::seeded(200, |rng| {
        let mut bytes = rng.choice([BIBTEX, JSON[1], JSON[3]]).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..bytes.len());
            bytes[at] = *rng.choice(b"{}[]\"@,=#\n\\$\xc3\xff0").unwrap();
        }
        let _ = parse(&bytes);
    });
}

#[test]
fn ids_are_read_however_they_are_pasted() {
    for text in [
        " 2106.15928v2",
        "arXiv:2106.15928 [math.NT]",
        "https://arxiv.org/pdf/2106.15928v1.pdf",
        "https://doi.org/10.48550/arXiv.2106.15928",
    ] {
        assert_eq!(public_id(text).unwrap(), "ARXIV:2106.15928", "{text}");
    }
    assert_eq!(public_id("math.DG/0211159").unwrap(), "ARXIV:math/0211159");
    assert_eq!(public_id("solv-int/9901001v1").unwrap(), "ARXIV:solv-int/9901001");
    assert_eq!(public_id("http://dx.doi.org/10.1000%2FA(1)").unwrap(), "DOI:10.1000/a(1)");
    assert_eq!(public_id("DOI: 10.2307/1234567").unwrap(), "DOI:10.2307/1234567");
    assert_eq!(["", "Twin primes", "10.5/", "3.14"].map(public_id), [None, None, None, None]);
}

#[test]
fn a_date_that_straddles_the_cutoff_is_on_neither_side() {
    let after =
        |date: &str, cutoff: &str| date.parse::<Date>().unwrap().is_after(cutoff.parse().unwrap());
    assert_eq!(after("2023-12-31T23:00:00Z", "2023"), Some(false));
    assert_eq!(after("2023", "2023-12-31"), Some(false));
    assert_eq!(after("2023-02", "2023-02-28"), Some(false));
    assert_eq!(after("2024-02", "2024-02-28"), None);
    assert_eq!(after("2024", "2023-12-31"), Some(true));
    assert!(
        ["01/02/2024", "2023-02-29", "2023-13", "soon"].iter().all(|d| d.parse::<Date>().is_err())
    );
}
