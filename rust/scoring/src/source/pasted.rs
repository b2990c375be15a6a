//! Reads a statement or a proof as people paste it: with any line ends and indentation, or as a
//! whole theorem.

use super::header::MODIFIERS;
use super::lexer::{Kind, Token, tokens};
use super::split::split;

/// `text` with `\n` as its line end, and laid out so that it can follow other text on a line: no
/// later line starts at column 0.
pub fn laid_out(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let text = text.trim();
    if text.lines().skip(1).all(|line| line.is_empty() || line.starts_with(' ')) {
        return text.into();
    }
    // A tactic after `by` must line up with those under it.
    let text =
        text.strip_prefix("by ").map_or(text.into(), |rest| format!("by\n{}", rest.trim_start()));
    let indented = |token: Token| match token.kind {
        Kind::Space | Kind::Comment => token.text.replace('\n', "\n  "),
        _ => token.text.into(),
    };
    tokens(&text).map(indented).collect()
}

/// A statement that may have come as a theorem, with binders before its colon.
pub struct Pasted {
    /// The theorem's binders. A bare proposition has none.
    binders: String,
    /// The proposition after the binders.
    conclusion: String,
}

impl Pasted {
    /// Reads a proposition, or a `theorem`, `lemma` or `example`, whose own proof is left out.
    pub fn read(text: &str) -> Self {
        let text = laid_out(text);
        Self::theorem(&text).unwrap_or(Self { binders: String::new(), conclusion: text })
    }

    fn theorem(text: &str) -> Option<Self> {
        let mut depth = 0_usize;
        // The tokens outside brackets, which hide attributes, universes and the binders' colons.
        let mut outer = tokens(text).filter(|token| {
            depth += usize::from(token.kind == Kind::Open);
            let is_outer = depth == 0 && !token.is_trivia();
            depth = depth.saturating_sub((token.kind == Kind::Close).into());
            is_outer && token.text != "@" && !MODIFIERS.contains(&token.text)
        });
        let keyword = outer.next()?;
        let start = match keyword.text {
            "theorem" | "lemma" => outer.next()?.end(),
            "example" => keyword.end(),
            _ => return None,
        };
        let colon = outer.find(|token| token.text == ":")?;
        let rest = &text[colon.end()..];
        let conclusion = split(rest, 0).map_or(rest, |parts| parts.statement);
        Some(Self {
            binders: text[start..colon.start].trim().into(),
            conclusion: conclusion.trim().into(),
        })
    }

    /// The closed proposition.
    pub fn statement(&self) -> String {
        match self.binders.is_empty() {
            true => self.conclusion.clone(),
            false => format!("∀ {}, {}", self.binders, self.conclusion),
        }
    }

    /// A proof of [`Self::statement`], from `proof` as it would stand in the theorem.
    pub fn proof(&self, proof: &str) -> String {
        match self.binders.is_empty() {
            true => proof.into(),
            false => format!("fun {} => {proof}", self.binders),
        }
    }
}
