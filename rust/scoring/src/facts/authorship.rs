//! Decides whether an author wrote a constant, and measures it if so.
//!
//! Lean gives positions to much that it generates, such as the lemmas of `@[ext]` and `@[simps]`.
//! What sets written declarations apart is the text there: a keyword, and then the constant's name.

use rustc_hash::FxHashMap;

use super::wire::{Constant, Kind, Ranges};
use super::{Key, user_name};
use crate::source::{self, Header, Lines, Position};

/// The attribute behind each dictionary of translations, in the extractor's order.
pub const TRANSLATORS: [&str; 2] = ["to_additive", "to_dual"];

/// How a constant came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authorship {
    Written {
        statement_length: u32,
        own_lines: u32,
    },
    Alias,
    /// It may be a twin, from this dictionary if that is known.
    Translated(Option<u8>),
    Generated,
}

/// Judges by the source. `None` means that `text` is not what was compiled.
pub fn from_source(
    constant: &Constant,
    Ranges { whole, name }: Ranges,
    text: &str,
    lines: &Lines,
) -> Option<Authorship> {
    let slice = |from: Position, to: Position| text.get(lines.offset(from)?..lines.offset(to)?);
    let all = slice(whole.start, whole.end)?;
    if let Some(dictionary) = TRANSLATORS.iter().position(|word| all.starts_with(word)) {
        return Some(Authorship::Translated(Some(dictionary as u8)));
    }
    let (Some(before), Some(label), Some(mut after)) =
        (slice(whole.start, name.start), slice(name.start, name.end), slice(name.end, whole.end))
    else {
        return Some(Authorship::Generated);
    };
    let header = if label == "instance" && !after.is_empty() {
        after = source::without_priority(after);
        Header::Declaration
    } else if is_named(constant.name, label) {
        source::header(before)
    } else {
        Header::None
    };
    Some(match (header, constant.kind) {
        (Header::None, _) => Authorship::Generated,
        (Header::Alias, _) => Authorship::Alias,
        (Header::Declaration, Kind::Theorem) => source::split(after, name.end.column as usize)
            .map_or(Authorship::Generated, |split| Authorship::Written {
                statement_length: source::statement_length(split.statement),
                own_lines: source::own_lines(split.proof),
            }),
        (Header::Declaration, _) => {
            Authorship::Written { statement_length: source::statement_length(after), own_lines: 0 }
        }
    })
}

/// Judges by the positions alone, and measures the printed form and the span of lines.
pub fn from_positions(
    constant: &Constant,
    Ranges { whole, name }: Ranges,
    printed: &FxHashMap<Key, &str>,
) -> Authorship {
    let width = name.end.column.saturating_sub(name.start.column) as usize;
    let full = format!("_root_.{}", user_name(constant.name));
    let fits =
        width == "instance".len() || suffixes(&full).any(|s| s.encode_utf16().count() == width);
    let has_keyword = whole.start < name.start || width == "instance".len();
    match printed.get(&constant.key) {
        Some(text) if fits && has_keyword && name.end < whole.end => Authorship::Written {
            statement_length: source::statement_length(text),
            own_lines: match constant.kind {
                Kind::Theorem => (whole.end.line - name.end.line).max(1),
                _ => 0,
            },
        },
        _ => Authorship::Translated(None),
    }
}

fn suffixes(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once(name).chain(name.match_indices('.').map(|(dot, _)| &name[dot + 1..]))
}

/// Whether `label`, written in some namespace, declares the constant `name`.
fn is_named(name: &str, label: &str) -> bool {
    let plain = |text: &str| text.replace(['«', '»'], "");
    let label = plain(label.strip_prefix("_root_.").unwrap_or(label));
    suffixes(&plain(name)).any(|suffix| suffix == label)
}
