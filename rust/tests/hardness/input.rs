//! Parsing files of statements, in the forms that users save.

use interesting_research::hardness::input::{Document, Entry, InputFormat};

/// `id: statement` for each good row, and `place! error` for each bad one.
fn read(bytes: impl AsRef<[u8]>, form: Option<InputFormat>) -> Vec<String> {
    let document = Document::parse("f", bytes.as_ref(), form).unwrap();
    let entries = document.statements().map(|row| match row {
        Ok(good) => format!("{}: {}", Entry::value_text(&good.id), good.statement),
        Err(bad) => format!("{}! {}", bad.place, bad.error),
    });
    entries.collect()
}

#[test]
fn every_form_gives_the_same_statements() {
    let forms = [
        r#"[{"id": "a", "statement": "$|x| \\le y_1 * y_2$, so"}, {"ID": "b", "Statement ": "Two"}]"#,
        r#"{"talks": [{"definitions": [{"id": "d"}], "conjectures": [
            {"name": "a", "statement": "$|x| \\le y_1 * y_2$, so"}, {"id": "b", "text": "Two"}]}]}"#,
        r#"{"a": {"statement": "$|x| \\le y_1 * y_2$, so"}, "b": {"statement": "Two"}}"#,
        "{\"id\": \"a\", \"statement\": \"$|x| \\\\le y_1 * y_2$, so\"}\n\n{\"id\": \"b\", \"statement\": \"Two\"}",
        "{\n \"id\": \"a\",\n \"statement\": \"$|x| \\\\le y_1 * y_2$, so\"\n}\n{\n \"id\": \"b\",\n \"statement\": \"Two\"\n}",
        "id,statement\na,\"$|x| \\le y_1 * y_2$, so\"\n,\nb,Two\n",
        "sep=;\nMy list;;\n\nStatement;Name;\n$|x| \\le y_1 * y_2$, so;a;\nTwo;b;",
        "```csv\nid,statement\na,\"$|x| \\le y_1 * y_2$, so\"\nb,Two\n```\n",
        "id\tconjecture\na\t$|x| \\le y_1 * y_2$, so\nb\tTwo",
        "Intro\n\n| Id | **Statement** |\n|--|--|\n| a | $|x| \\le y_1 * y_2$, so |\n| b | Two |",
        "---\ntitle: x\n---\n# Title\nPreface.\n## a\n$|x| \\le y_1 * y_2$, so\n\n*Proof.* No.\n## b ##\nTwo",
        "# Title\nSome ideas:\n\n1. **a**: $|x| \\le y_1 * y_2$, so\n2. **b.** Two",
        "## Easy\n- [ ] **a:** $|x| \\le y_1 * y_2$, so\n## Hard\n* **b** – Two",
    ];
    for text in forms {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(read(bytes, None), [r"a: $|x| \le y_1 * y_2$, so", "b: Two"], "{text}");
        }
    }
}

#[test]
fn a_statement_keeps_its_formulas_and_no_more() {
    let paper = "# Notes\nConjecture 1 is old.\n\n**Conjecture 1.2 (Gaps).** We have\n\n$$\na\n- b\n=\n$$\n\n\
                 for all a.\n\nThis is chatter.\n\n> **Problem B**: Either:\n> - one\n> - two\n\n\
                 ### Conjecture 3\nSome\n\nmore.\n\nProof. None.\n### Question 4: Is it so?";
    let expected = [
        "Conjecture 1.2 (Gaps): We have\n\n$$\na\n- b\n=\n$$\n\nfor all a.",
        "Problem B: Either:\n\none\n\ntwo",
        "Conjecture 3: Some\n\nmore.",
        "Question 4: Is it so?",
    ];
    assert_eq!(read(paper, None), expected);
    let plain = "One\nline.\n\nThen\n\n\\[ x \\]\n\nholds.\n\n[0, 1] is compact.";
    assert_eq!(
        read(plain, None),
        ["1: One\nline.", "2: Then\n\n\\[ x \\]\n\nholds.", "3: [0, 1] is compact."]
    );
    assert_eq!(read("statement\nFor all n, yes", Some(InputFormat::Csv)), ["1: For all n, yes"]);
}

/// The first and last line of each passage of `text` that is in no statement.
fn left_out(text: &str) -> Vec<(usize, usize)> {
    let passages = Document::parse("f", text.as_bytes(), None).unwrap().left_out;
    passages.iter().map(|passage| (passage.first_line, passage.last_line)).collect()
}

#[test]
fn lines_are_statements_unless_a_sentence_or_an_argument_goes_on() {
    for (text, expected) in [
        (
            "All is even.\nIs $n$ odd?\n$p$ is prime.",
            "1: All is even.|2: Is $n$ odd?|3: $p$ is prime.",
        ),
        ("# Title\nMy conjectures:\nAll is even\nNone is odd", "1: All is even|2: None is odd"),
        (
            "Let p be prime.\nIt is odd.\nThen so.\nNone is.",
            "1: Let p be prime.\nIt is odd.\nThen so.|2: None is.",
        ),
        (
            "All is even.\nThe sum of two\nFermat primes is.",
            "1: All is even.\nThe sum of two\nFermat primes is.",
        ),
        ("**a.** One.\nMore.\n**b.** Two.", "a: One.\nMore.|b: Two."),
        ("Conjecture 1. One\nConjecture 2. Two", "Conjecture 1: One|Conjecture 2: Two"),
        ("Claim 1. One\nholds by\nTheorem 2. So.", "Claim 1: One\nholds by\nTheorem 2. So."),
    ] {
        assert_eq!(read(text, None).join("|"), expected);
    }
}

#[test]
fn labels_of_every_style_are_read_together_and_the_rest_is_reported() {
    let notes = "# Notes\nA preface.\n\n| symbol | text |\n|-|-|\n| $p$ | a prime |\n\n\
                 **Conjecture 1.** One.\n\n**Goldbach's conjecture.** Two.\n\n\
                 - **Conjecture 7:** Three.\n- Buy milk.\n\n\
                 > [!conjecture] Twins\n> Four.\n>\n> More.\n\n> [!CONJECTURE]\n> Five.\n\n\
                 ```\ncode\n```\n## Legendre's conjecture\nSix.\n\n\
                 | name | statement |\n|-|-|\n| g | Seven. |";
    let expected = "Conjecture 1: One.|Goldbach's conjecture: Two.|Conjecture 7: Three.|\
                    Twins: Four.\n\nMore.|5: Five.|Legendre's conjecture: Six.|g: Seven.";
    assert_eq!(read(notes, None).join("|"), expected);
    assert_eq!(left_out(notes), [(2, 6), (13, 13), (23, 25)]);

    let named =
        "## Primes\nChatter.\n\n**Goldbach's conjecture.** One.\n\n**Twins.** Two.\n## b\nThree.";
    assert_eq!(read(named, None), ["Goldbach's conjecture: One.", "Twins: Two.", "b: Three."]);
    assert_eq!(left_out(named), [(2, 2)]);
}

#[test]
fn latex_gives_its_environments() {
    let paper = r"\documentclass{article}
        \newtheorem{guess}[theorem]{Wild Conjecture}
        \begin{document}
        \section{Primes}
        Some prose.
        \begin{conjecture}[Gaps {\cite[p. 3]{a}}]\label{c:gaps}
        At most 5\% % of what?
        \end{conjecture}
        % \begin{conjecture} Old. \end{conjecture}
        \begin{guess}\label{g} $\begin{cases} a \end{cases}$ \end{guess}
        \begin{conj*} Cut
        \begin{conj*} Last \end{conj*}
        \begin{proof} No. \end{proof}
        \end{document}";
    let expected = [
        r"Gaps {\cite[p. 3]{a}}: At most 5\%",
        r"g: $\begin{cases} a \end{cases}$",
        r"f, line 11! it has no \end{conj}",
        "4: Last",
    ];
    assert_eq!(read(paper, None), expected);
    assert_eq!(left_out(paper), [(5, 5), (13, 13)]);
    let prose = "\\documentclass{a}\n\\begin{document}\nOne.\n\nTwo.\n\\end{document}";
    assert_eq!(read(prose, None), ["1: One.", "2: Two."]);
}

#[test]
fn a_bad_row_is_named_and_spoils_no_other() {
    let cases: [(&[u8], &str); 11] = [
        (br#"[{"statement": " $ $ "}, {"statement": "ok"}]"#, "item 1! its statement is empty"),
        (br#"[{"id": 1}, {"statement": "ok"}]"#, "item 1! it has no `statement`"),
        (br#"[{"statement": 5}, "ok"]"#, "item 1! its statement is not a text"),
        (br#"["$\frac12$", "ok"]"#, "item 1! a backslash"),
        (
            b"{\"statement\": \"\\pi\"}\n{\"statement\": \"ok\"}",
            "line 1! it is not valid JSON: invalid escape",
        ),
        (b"{\"statement\": \"cut\n{\"statement\": \"ok\"}", "line 1! it is not valid JSON"),
        (b"id,statement\n\n1,a,b\n2,ok", "line 3! it has 3 cells"),
        (b"id,statement\n1,Cram\xe9r\n2,ok", "line 2! it is not UTF-8"),
        (b"id,statement\n0,\"a\n1,\"b\"\n2,ok", "line 2! a quotation mark is not closed"),
        (b"|id|statement|\n|-|-|\n|1|6|Q|\n|2|ok|", "line 3! it has more cells"),
        (b"-\n- ok", "line 1! its statement is empty"),
    ];
    for (bytes, error) in cases {
        let entries = read(bytes, None);
        assert!(entries[0].starts_with(&format!("f, {error}")), "{entries:?}");
        assert_eq!(entries[1..], ["2: ok"]);
    }
}

#[test]
fn a_file_without_statements_or_past_the_limits_is_refused() {
    let cases = [
        (" \n".into(), InputFormat::Csv, "it is empty"),
        ("[]".into(), InputFormat::Json, "no statements"),
        (r#"{"authors": ["Ann"]}"#.into(), InputFormat::Json, "no statements"),
        ("[\n{\"statement\": \"a\"},\n]".into(), InputFormat::Json, "trailing comma at line 3"),
        ("[".repeat(100_000), InputFormat::Json, "recursion limit"),
        ("a,b\n1,2".into(), InputFormat::Csv, "no column `statement`"),
        ("# Only a title".into(), InputFormat::Markdown, "no statements"),
        ("PK\x03\x04\0\0x".into(), InputFormat::Csv, "not text"),
        ("- a\n".repeat(10_001), InputFormat::Markdown, "more than 10000"),
        (" ".repeat((16 << 20) + 1), InputFormat::Json, "16 MiB"),
    ];
    for (text, form, words) in cases {
        let error = Document::parse("f", text.as_bytes(), Some(form)).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn no_text_makes_a_reader_panic() {
    let pieces = Vec::from_iter(
        "statement~id~,~;~\"~\n~\n\n~|~|-|~$~$$~\\[~\\]~- ~> ~# ~**~Conjecture 1~.~é~```math~{~}~[~]~:~ ~\t\
         ~[!conjecture]~\\begin{conj}~\\end{conj}~%"
            .split('~'),
    );
    crate::seeded(1_000, |rng| {
        let text: String =
            (0..rng.usize(..40)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        for form in [
            None,
            Some(InputFormat::Json),
            Some(InputFormat::Csv),
            Some(InputFormat::Markdown),
            Some(InputFormat::Latex),
        ] {
            if let Ok(document) = Document::parse("f", text.as_bytes(), form) {
                assert!(document.statements().flatten().all(|row| !row.statement.is_empty()));
            }
        }
    });
}
