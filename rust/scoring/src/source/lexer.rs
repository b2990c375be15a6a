//! Splits text into Lean's tokens, as far as that is possible without knowing the notation in
//! scope.

/// The kind of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    /// An identifier or keyword, with its dots.
    Word,
    /// An opening bracket.
    Open,
    /// A closing bracket.
    Close,
    /// A literal, `:=`, `=>`, `<-`, or any other single character.
    Other,
}

/// A token, a comment, or a run of whitespace.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The byte offset at which the token starts.
    pub start: usize,
}

impl Token<'_> {
    /// Whether the token is whitespace or a comment.
    pub fn is_trivia(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Comment)
    }

    /// The byte offset after the token.
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The tokens of `text`, which cover it exactly. An unclosed comment or string runs to the end.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let (kind, len) = match rest.chars().next()? {
            '"' if is_interpolator(&text[..start]) => (Kind::Other, interpolated_len(rest)),
            first => next_token(rest, first),
        };
        let token = Token { kind, text: &rest[..len], start };
        start += len;
        Some(token)
    })
}

/// The kind and the length in bytes of the token at the start of `rest`.
fn next_token(rest: &str, first: char) -> (Kind, usize) {
    let width = first.len_utf8();
    match first {
        _ if first.is_ascii_whitespace() => {
            (Kind::Space, prefix_len(rest, |c| c.is_ascii_whitespace()))
        }
        '-' if rest.starts_with("--") => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
        '/' if rest.starts_with("/-") => (Kind::Comment, block_comment_len(rest.as_bytes())),
        '"' => (Kind::Other, string_len(rest.as_bytes())),
        '\'' => (Kind::Other, char_literal_len(rest).unwrap_or(width)),
        '(' | '[' | '{' | '⟨' | '⦃' | '⟦' | '‹' => (Kind::Open, width),
        ')' | ']' | '}' | '⟩' | '⦄' | '⟧' | '›' => (Kind::Close, width),
        ':' | '=' | '<' if [":=", "=>", "<-"].iter().any(|s| rest.starts_with(s)) => {
            (Kind::Other, 2)
        }
        _ if starts_word(first) || first == '«' => raw_string_len(rest)
            .map_or_else(|| (Kind::Word, word_len(rest)), |len| (Kind::Other, len)),
        _ => (Kind::Other, width),
    }
}

fn prefix_len(text: &str, accepts: impl Fn(char) -> bool) -> usize {
    text.find(|c| !accepts(c)).unwrap_or(text.len())
}

fn block_comment_len(bytes: &[u8]) -> usize {
    // Lean does not look at the character after the opener, which is how `/--/` stays open.
    let (mut at, mut depth) = (3, 1_usize);
    while at + 1 < bytes.len() {
        match &bytes[at..at + 2] {
            b"-/" if depth == 1 => return at + 2,
            b"-/" => (at, depth) = (at + 2, depth - 1),
            b"/-" => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    bytes.len()
}

fn string_len(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'"' => return at + 1,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    bytes.len()
}

/// Whether `before` ends in a macro whose string has terms in braces.
fn is_interpolator(before: &str) -> bool {
    let before = before.strip_suffix(' ').unwrap_or(before);
    let mut prefixes = ["s!", "m!", "f!", "println!"].iter().filter_map(|m| before.strip_suffix(m));
    prefixes.any(|prefix| !prefix.ends_with(|c| continues_word(c) || c == '.'))
}

/// The length of the interpolated string that `text` starts with. Its terms may hold strings too.
fn interpolated_len(text: &str) -> usize {
    // For each string that is open, how many braces are open in it.
    let (mut at, mut braces) = (1, vec![0_usize]);
    while let (Some(open), Some(c)) = (braces.last_mut(), text[at..].chars().next()) {
        let mut len = c.len_utf8();
        match (c, *open) {
            ('{', _) => *open += 1,
            ('\\', 0) => len += text[at + 1..].chars().next().map_or(0, char::len_utf8),
            ('"', 0) => _ = braces.pop(),
            (_, 0) => {}
            ('}', _) => *open -= 1,
            ('"', _) if is_interpolator(&text[..at]) => braces.push(0),
            _ => len = next_token(&text[at..], c).1,
        }
        at += len;
    }
    at
}

fn raw_string_len(rest: &str) -> Option<usize> {
    let after = rest.strip_prefix('r')?;
    let hashes = &after[..prefix_len(after, |c| c == '#')];
    let body = after[hashes.len()..].strip_prefix('"')?;
    let closer = format!("\"{hashes}");
    let len = body.find(&closer).map_or(body.len(), |at| at + closer.len());
    Some(rest.len() - body.len() + len)
}

/// The length of the character literal that `rest` starts with, if any. The quotes in `xs[i]'h` and
/// `f '' s` open none.
fn char_literal_len(rest: &str) -> Option<usize> {
    let body = rest[1..]
        .strip_prefix('\\')
        .or(rest[1..].starts_with(|c| c != '\'').then(|| &rest[1..]))?;
    let after = &body[body.chars().next()?.len_utf8()..];
    Some(rest.len() - after.strip_prefix('\'')?.len())
}

fn word_len(text: &str) -> usize {
    let mut at = 0;
    loop {
        let rest = &text[at..];
        at += match rest.strip_prefix('«') {
            Some(_) => rest.find('»').map_or(rest.len(), |end| end + '»'.len_utf8()),
            None => prefix_len(rest, continues_word),
        };
        match text[at..].strip_prefix('.') {
            Some(next) if next.starts_with(|c| starts_word(c) || c == '«') => at += 1,
            _ => return at,
        }
    }
}

/// Whether Lean takes `text` as one component of a name without `«»`.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word)
}

fn starts_word(c: char) -> bool {
    match c {
        'λ' | 'Π' | 'Σ' | '×' | '÷' => false,
        'a'..='z' | 'A'..='Z' | '_' | 'α'..='ϻ' | 'Α'..='Ω' | '\u{c0}'..='\u{17f}' => true,
        '\u{1f00}'..='\u{1ffe}' | '\u{2100}'..='\u{214f}' | '\u{1d49c}'..='\u{1d59f}' => true,
        _ => false,
    }
}

fn continues_word(c: char) -> bool {
    starts_word(c)
        || matches!(c, '0'..='9' | '\'' | '!' | '?' | '₀'..='₉' | 'ₐ'..='ₜ' | 'ᵢ'..='ᵪ' | 'ⱼ')
}
