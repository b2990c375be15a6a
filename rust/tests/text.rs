//! Checks that Rust formats numbers as the editor and the web pages do, on a shared fixture.

use interesting_base::text::{counted, interestingness};
use serde_json::{Value, from_value};

#[test]
fn numbers_have_the_shared_formats() {
    let cases: Value =
        serde_json::from_str(include_str!("../../tests/fixtures/number-formats.json")).unwrap();
    for (number, text) in from_value::<Vec<(usize, String)>>(cases["theorems"].clone()).unwrap() {
        assert_eq!(counted(number, "theorem"), text);
    }
    for (value, text) in from_value::<Vec<(f64, String)>>(cases["interestingness"].clone()).unwrap()
    {
        assert_eq!(interestingness(value), text);
    }
}
