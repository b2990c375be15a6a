//! The tags around a statement in a language model's response.

/// The tag before a statement.
pub const OPEN: &str = "<<<STATEMENT>>>";

/// The tag after a statement.
pub const CLOSE: &str = "<<<END>>>";

/// The one nonempty text between `<<<STATEMENT>>>` and `<<<END>>>`, or why there is none.
pub fn tagged_statement(response: &str) -> Result<&str, String> {
    for tag in [OPEN, CLOSE] {
        match response.matches(tag).count() {
            0 => return Err(format!("the response has no {tag}")),
            1 => {}
            count => return Err(format!("the response has {tag} {count} times")),
        }
    }
    match tagged(response).next() {
        None => Err(format!("the response has {CLOSE} before {OPEN}")),
        Some("") => Err("the statement is empty".into()),
        Some(statement) => Ok(statement),
    }
}

/// Each text that stands between both tags.
pub fn tagged(text: &str) -> impl Iterator<Item = &str> {
    text.split(OPEN).skip(1).filter_map(|rest| Some(rest.split_once(CLOSE)?.0.trim()))
}
