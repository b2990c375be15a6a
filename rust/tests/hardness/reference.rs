//! Parsing and validating a user's own reference set.

use interesting_research::error::Result;
use interesting_research::hardness::input::Document;
use interesting_research::hardness::{Reference, Scores, Theta};
use serde_json::json;

fn thetas() -> Vec<Theta> {
    Reference::primes().unwrap().known.iter().map(|one| one.theta).collect()
}

fn parse(text: &str) -> Result<Reference> {
    Reference::new(Document::parse("f", text.as_bytes(), None)?)
}

/// A reference set with `thetas`, as a German spreadsheet saves it: semicolons and decimal commas.
fn table(thetas: &[Theta]) -> String {
    let entries = thetas.iter().zip(1..).map(|(theta, n)| {
        format!("c{n};claim {n};{}\n", theta.map(|x| format!("{x:.2}").replace('.', ",")).join(";"))
    });
    format!("Name;Statement;θ₁;Theta 2;theta_3;θ4;theta5;theta6\n{}", String::from_iter(entries))
}

#[test]
fn features_are_columns_or_a_list_and_a_ceiling_tops_the_scale() {
    let thetas = Vec::from_iter(thetas().iter().map(|theta| theta.map(|x| x / 4.0)));
    let entry = |(theta, n)| json!({ "id": n, "statement": format!("s{n}"), "theta": theta, "ceiling": n == 2 });
    let listed = json!(Vec::from_iter(thetas.iter().zip(1..).map(entry))).to_string();
    for (text, upsilon) in [(table(&thetas), 1.0 / 17.0), (listed, 1.0)] {
        let reference = parse(&text).unwrap();
        assert!(reference.known.iter().map(|one| &one.theta).eq(&thetas));
        assert_eq!(Scores::new(&reference).reference[1].hardness.upsilon, upsilon);
    }
}

#[test]
fn an_unfit_set_is_refused_with_its_cause() {
    let changed = |change: fn(&mut Theta)| {
        let mut thetas = thetas();
        thetas.iter_mut().for_each(change);
        table(&thetas)
    };
    let good = table(&thetas());
    let cases = [
        (table(&thetas()[..7]), "at least 8 conjectures, and the limit is 1000. It has 7"),
        (changed(|x| x[3] = 5.0), "the same `theta4`"),
        (changed(|x| x[5] = (x[0] + x[1]) / 3.0), "one of `theta1`, `theta2`, `theta6` follows"),
        (table(&thetas()[..4].repeat(3)), "degenerate"),
        (good.replace("c2;", "c1;"), "line 2 and line 3 have the same name"),
        (good.replace("claim 2;", "claim  1;"), "the same statement"),
        (good.replace("claim 2;7,00", "claim 2;NaN"), "line 3: `theta1` is \"NaN\""),
        (good.replace("claim 2;7,00", "claim 2;"), "line 3: it has no `theta1`"),
    ];
    for (text, words) in cases {
        let error = parse(&text).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}
