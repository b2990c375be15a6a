//! Section variables, which are part of a statement though its text does not show them.

use rustc_hash::FxHashSet;

use super::lexer::{Kind, tokens};
use super::normal::{normal, one_line, words};

/// One variable. `(a b : T)` is two.
#[derive(Clone, Copy, Debug)]
pub struct Binder<'a> {
    brackets: (&'a str, &'a str),
    name: Option<&'a str>,
    /// Empty if the binder only changes the brackets of an earlier one.
    of: &'a str,
}

impl Binder<'_> {
    /// The binder as it could be written.
    pub fn text(&self) -> String {
        let ((open, close), of) = (self.brackets, one_line(self.of));
        let colon = if self.name.is_some() && !of.is_empty() { " : " } else { "" };
        format!("{open}{}{colon}{of}{close}", self.name.unwrap_or_default())
    }

    fn is_instance(&self) -> bool {
        self.brackets.0 == "["
    }

    fn is(&self, other: &Self) -> bool {
        other.name.map_or_else(|| normal(self.of) == normal(other.of), |_| self.name == other.name)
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
                group(&text[open.0..token.start], (open.1, token.text), &mut found);
            }
            (Kind::Word, 0) if token.text != "in" => group(token.text, ("(", ")"), &mut found),
            (_, 0) => return (found, &text[token.start..]),
            (Kind::Close, _) => depth -= 1,
            _ => {}
        }
    }
    (found, if depth == 0 { "" } else { &text[open.0..] })
}

fn group<'a>(inside: &'a str, brackets: (&'a str, &'a str), found: &mut Vec<Binder<'a>>) {
    let end = tokens(inside).find(|token| token.kind != Kind::Word && !token.is_trivia());
    let (names, of) = match end {
        Some(colon) if colon.text == ":" => (&inside[..colon.start], &inside[colon.end()..]),
        None if brackets.0 != "[" => (inside, ""),
        _ => return found.push(Binder { brackets, name: None, of: inside }),
    };
    found.extend(words(names).map(|name| Binder { brackets, name: Some(name), of }));
}

/// The first component of each identifier in `text`, but for those that `text` binds itself.
fn free(text: &str) -> FxHashSet<&str> {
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
    /// The earlier variables that its type mentions.
    needs: Vec<usize>,
    /// What the last `include` or `omit` said of it.
    included: Option<bool>,
}

impl<'a> Variables<'a> {
    fn places(&self, names: FxHashSet<&str>) -> Vec<usize> {
        let place = |name| self.declared.iter().rposition(|v| v.binder.name == Some(name));
        names.into_iter().filter_map(place).collect()
    }

    /// Takes in a command `variable`, `include` or `omit`.
    pub fn apply(&mut self, keyword: &str, body: &'a str) {
        for binder in binders(body).0 {
            let known = self.declared.iter_mut().rfind(|known| known.binder.is(&binder));
            match (keyword, known) {
                ("variable", Some(known)) if binder.of.is_empty() => {
                    known.binder.brackets = binder.brackets;
                }
                ("variable", _) => {
                    let needs = self.places(free(binder.of));
                    self.declared.push(Variable { binder, needs, included: None });
                }
                (_, Some(known)) => known.included = Some(keyword == "include"),
                (_, None) => {}
            }
        }
    }

    /// Those that Lean adds to a declaration with the binders `own`, followed by `rest`: the ones
    /// that it mentions or that are included, what those need, and the instances about them.
    pub fn of(&self, own: &[Binder], rest: &str) -> Vec<Binder<'a>> {
        let mut names = free(rest);
        for binder in own.iter().rev() {
            binder.name.map(|name| names.remove(name));
            names.extend(free(binder.of));
        }
        let mut used: Vec<_> = self.declared.iter().map(|v| v.included == Some(true)).collect();
        self.places(names).into_iter().for_each(|place| used[place] = true);
        for (place, variable) in self.declared.iter().enumerate().rev() {
            if used[place] {
                variable.needs.iter().for_each(|&need| used[need] = true);
            }
        }
        for (place, Variable { binder, needs, included }) in self.declared.iter().enumerate() {
            let is_about = binder.is_instance() && needs.iter().all(|&need| used[need]);
            used[place] |= is_about && included.is_none();
        }
        self.declared.iter().zip(used).filter(|pair| pair.1).map(|pair| pair.0.binder).collect()
    }
}
