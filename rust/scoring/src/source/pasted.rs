//! Prepares a statement, a proof or a file as people paste it, with any line ends and indentation.

use super::header::MODIFIERS;
use super::lexer::{Kind, Token, tokens};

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

/// Whether `text` declares a theorem, and so is more than a term. Lean's parser reads the rest.
pub fn declares_theorem(text: &str) -> bool {
    tokens(text).any(|token| match token.text {
        "theorem" | "example" => true,
        // Without Mathlib this is also a possible name of a hypothesis.
        "lemma" => {
            let line = text[..token.start].rsplit('\n').next().unwrap_or_default();
            line.is_empty() || line.ends_with("] ") || MODIFIERS.contains(&line.trim_end())
        }
        _ => false,
    })
}

/// The start of a file, up to its last import.
pub struct FileHeader<'a> {
    /// All its words, without comments.
    pub words: Vec<&'a str>,
    /// The names of the imported modules, with `Init` unless the file is a `prelude`.
    pub imports: Vec<&'a str>,
}

impl<'a> FileHeader<'a> {
    /// The header of the file `text`.
    pub fn of(text: &'a str) -> Self {
        let (mut words, mut imports, mut after_import) = (Vec::new(), vec!["Init"], false);
        for token in tokens(text).filter(|token| !token.is_trivia()) {
            match token.text {
                "all" if after_import => {}
                name if after_import => {
                    imports.push(name);
                    after_import = false;
                }
                "import" => after_import = true,
                "prelude" => imports.clear(),
                "module" | "public" | "meta" => {}
                _ => break,
            }
            words.push(token.text);
        }
        // These belong to the first command.
        while words.pop_if(|word| MODIFIERS.contains(word)).is_some() {}
        Self { words, imports }
    }
}
