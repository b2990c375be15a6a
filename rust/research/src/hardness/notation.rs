//! Normalises LaTeX and Unicode mathematics to one plain spelling. Otherwise an embedder rates any
//! two texts with dollars and backslashes as similar.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Each plain spelling, with the space-separated LaTeX commands and symbols that it replaces.
const SPELLINGS: [(&str, &str); 30] = [
    ("<=", "le leq leqslant ≤ ⩽"),
    (">=", "ge geq geqslant ≥ ⩾"),
    ("!=", "ne neq ≠"),
    ("<<", "ll ≪"),
    (">>", "gg ≫"),
    ("->", "to rightarrow →"),
    ("~", "sim ∼"),
    ("...", "dots ldots cdots … ⋯"),
    ("*", "cdot · ⋅"),
    ("|", "mid lvert rvert ∣"),
    ("-", "− –"),
    ("mod", "pmod bmod"),
    ("equiv", "≡"),
    ("in", "∈"),
    ("infty", "∞"),
    ("sum", "∑"),
    ("prod", "∏"),
    ("sqrt", "√"),
    ("integral", "int ∫"),
    ("epsilon", "varepsilon ε ϵ"),
    ("phi", "varphi φ ϕ"),
    ("pi", "π"),
    ("zeta", "ζ"),
    ("theta", "θ"),
    ("lambda", "λ Λ"),
    ("mu", "μ"),
    ("psi", "ψ"),
    ("chi", "χ"),
    ("", "left right big Big bigl bigr Bigl Bigr displaystyle quad qquad"),
    ("", "mathbb mathbf mathcal mathfrak mathrm operatorname text textbf textit emph"),
];

/// Matches `\begin{…}`, `\end{…}` or `\label{…}`, a LaTeX command (group 1), a delimiter or spacing
/// command, or a non-ASCII character (group 2).
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    super::pattern::pattern(
        r"\\(?:begin|end|label)\{[^{}]*\}|\\([A-Za-z]+)|\\[()\[\],;!]|[$`\\{}]|([^\x00-\x7f])",
    )
});

/// `statement` with its mathematical notation in plain text, ready to be embedded.
pub fn normalize_notation(statement: &str) -> String {
    let spelling = |token: &str| {
        SPELLINGS.iter().find(|(_, all)| all.split(' ').any(|one| one == token)).map(|one| one.0)
    };
    let spelled = TOKEN.replace_all(statement, |found: &Captures| {
        let Some(token) = found.get(1).or(found.get(2)).map(|token| token.as_str()) else {
            return " ".into();
        };
        match spelling(token) {
            None if !token.is_ascii() => token.into(),
            known => format!(" {} ", known.unwrap_or(token)),
        }
    });
    let spelled = spelled.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    Vec::from_iter(spelled.split_whitespace()).join(" ")
}
