//! A module is identified by its path, such as `Init/Core`. Users type and read its name.

use crate::source::is_identifier;

/// The name that users know the module at `path` by.
pub fn display(path: &str) -> String {
    let component =
        |part: &str| if is_identifier(part) { part.to_owned() } else { format!("«{part}»") };
    path.split('/').map(component).collect::<Vec<_>>().join(".")
}

/// The path of the module that a user typed, as a name or as the path of its source.
pub fn parse(name: &str) -> String {
    if name.contains('/') || name.ends_with(".lean") {
        let path = name.trim_start_matches("./").trim_end_matches('/');
        return path.strip_suffix(".lean").unwrap_or(path).to_owned();
    }
    let mut quoted = false;
    let translate = |c| {
        quoted = c == '«' || quoted && c != '»';
        match c {
            '«' | '»' => None,
            '.' if !quoted => Some('/'),
            _ => Some(c),
        }
    };
    name.chars().filter_map(translate).collect()
}

/// Whether `path` is `folder` or lies under it.
pub fn is_under(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
