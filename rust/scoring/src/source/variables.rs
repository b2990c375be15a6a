//! Section variables, which are part of a statement though its text does not show them.

use rustc_hash::FxHashSet;

use super::lexer::{Kind, tokens};
use super::normalise::{normalise, one_line, words};

/// One variable. `(a b : T)` is two.
#[derive(Clone, Copy, Debug)]
pub struct Binder<'a> {
    brackets: (&'a str, &'a str),
    name: Option<&'a str>,
    /// The variable's type. Empty if the binder only changes the brackets of an earlier one.
    type_text: &'a str,
}

impl Binder<'_> {
    /// The binder as it could be written.
    pub fn text(&self) -> String {
        let ((open, close), type_text) = (self.brackets, one_line(self.type_text));
        let colon = if self.name.is_some() && !type_text.is_empty() { " : " } else { "" };
        format!("{open}{}{colon}{type_text}{close}", self.name.unwrap_or_default())
    }

    fn is_instance(&self) -> bool {
        self.brackets.0 == "["
    }

    /// Whether `other` refers to this variable: by name, or if it has none, by type.
    fn is_same(&self, other: &Self) -> bool {
        other.name.map_or_else(
            || normalise(self.type_text) == normalise(other.type_text),
            |_| self.name == other.name,
        )
    }
}

/// The binders that `text` starts with, and what follows them.
pub fn binders(text: &str) -> (Vec<Binder<'_>>, &str) {
    let (mut found, mut depth, mut open) = (Vec::new(), 0_usize, (0, ""));
    for token in tokens(text).filter(|token| !token.is_trivia()) {
        match (token.kind, depth) {
            (Kind::Open, 0) => (depth, open) = (1, (token.end(), token.text)),
            (Kind::Open, _) => depth += 1,
            (Kind::Close, 1) => {
                depth = 0;
                push_binders(&text[open.0..token.start], (open.1, token.text), &mut found);
            }
            (Kind::Word, 0) if token.text != "in" => {
                push_binders(token.text, ("(", ")"), &mut found)
            }
            (_, 0) => return (found, &text[token.start..]),
            (Kind::Close, _) => depth -= 1,
            _ => {}
        }
    }
    (found, if depth == 0 { "" } else { &text[open.0..] })
}

/// Adds to `found` the binders of one group, whose text between the `brackets` is `inside`.
fn push_binders<'a>(inside: &'a str, brackets: (&'a str, &'a str), found: &mut Vec<Binder<'a>>) {
    let end = tokens(inside).find(|token| token.kind != Kind::Word && !token.is_trivia());
    let (names, type_text) = match end {
        Some(colon) if colon.text == ":" => (&inside[..colon.start], &inside[colon.end()..]),
        None if brackets.0 != "[" => (inside, ""),
        _ => return found.push(Binder { brackets, name: None, type_text: inside }),
    };
    found.extend(words(names).map(|name| Binder { brackets, name: Some(name), type_text }));
}

/// The first component of each identifier in `text`, except those that `text` binds itself.
fn free_names(text: &str) -> FxHashSet<&str> {
    let (mut free, mut bound) = (FxHashSet::default(), FxHashSet::default());
    let (mut binding, mut in_type) = (false, false);
    for token in tokens(text).filter(|token| !token.is_trivia()) {
        match (token.kind, token.text) {
            (_, "∀" | "∃" | "fun" | "λ" | "∑" | "∏" | "⋃" | "⋂" | "⨆" | "⨅") => {
                (binding, in_type) = (true, false);
            }
            (_, "," | "=>" | "↦") => binding = false,
            (Kind::Word, name) if binding && !in_type => _ = bound.insert(name),
            (Kind::Word, _) if text[..token.start].ends_with('.') => {}
            (Kind::Word, name) => {
                free.extend(name.split('.').next().filter(|name| !bound.contains(name)));
            }
            (Kind::Close, _) => in_type = false,
            (Kind::Open, bracket) => in_type |= bracket == "[",
            _ => in_type = true,
        }
    }
    free
}

/// The variables of the sections that are open.
#[derive(Clone, Default)]
pub struct Variables<'a> {
    declared: Vec<Variable<'a>>,
}

#[derive(Clone)]
struct Variable<'a> {
    binder: Binder<'a>,
    /// The earlier variables that this one's type mentions.
    dependencies: Vec<usize>,
    /// `Some(true)` after an `include` of the variable, and `Some(false)` after an `omit`.
    included: Option<bool>,
}

impl<'a> Variables<'a> {
    fn indices(&self, names: FxHashSet<&str>) -> Vec<usize> {
        let index = |name| self.declared.iter().rposition(|v| v.binder.name == Some(name));
        names.into_iter().filter_map(index).collect()
    }

    /// Applies a `variable`, `include` or `omit` command.
    pub fn apply(&mut self, keyword: &str, body: &'a str) {
        for binder in binders(body).0 {
            let known = self.declared.iter_mut().rfind(|known| known.binder.is_same(&binder));
            match (keyword, known) {
                ("variable", Some(known)) if binder.type_text.is_empty() => {
                    known.binder.brackets = binder.brackets;
                }
                ("variable", _) => {
                    let dependencies = self.indices(free_names(binder.type_text));
                    self.declared.push(Variable { binder, dependencies, included: None });
                }
                (_, Some(known)) => known.included = Some(keyword == "include"),
                (_, None) => {}
            }
        }
    }

    /// The variables that Lean adds to a declaration with the binders `own`, followed by `rest`:
    /// those that it mentions or that are included, their dependencies, and the instances about
    /// them.
    pub fn used_by(&self, own: &[Binder], rest: &str) -> Vec<Binder<'a>> {
        let mut names = free_names(rest);
        for binder in own.iter().rev() {
            binder.name.map(|name| names.remove(name));
            names.extend(free_names(binder.type_text));
        }
        let mut used: Vec<_> = self.declared.iter().map(|v| v.included == Some(true)).collect();
        self.indices(names).into_iter().for_each(|index| used[index] = true);
        for (index, variable) in self.declared.iter().enumerate().rev() {
            if used[index] {
                variable.dependencies.iter().for_each(|&dependency| used[dependency] = true);
            }
        }
        for (index, Variable { binder, dependencies, included }) in self.declared.iter().enumerate()
        {
            let is_relevant =
                binder.is_instance() && dependencies.iter().all(|&dependency| used[dependency]);
            used[index] |= is_relevant && included.is_none();
        }
        self.declared.iter().zip(used).filter(|pair| pair.1).map(|pair| pair.0.binder).collect()
    }
}
