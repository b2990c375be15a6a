//! Lists a file's declarations from its text alone, in a form that reformatting does not change.

use std::ops::Range;
use std::rc::Rc;

use super::commands::{Command, DECLARATION_KEYWORDS, commands};
use super::header::without_priority;
use super::lexer::{Kind, tokens};
use super::normalise::{normalise, one_line, words};
use super::splitter::Splitter;
use super::variables::{Variables, binders};

/// A declaration, or a command that may make some.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item<'a> {
    /// The lines that the item spans, counted from 1, with the comments after it.
    pub lines: Range<u32>,
    /// The item's attributes and modifiers.
    pub header: &'a str,
    /// The item's keyword, such as `theorem`.
    pub keyword: &'a str,
    /// The item's full name, unless it is anonymous.
    pub name: Option<String>,
    /// The namespace around the item, which is empty or ends in a dot.
    pub namespace: String,
    /// The text after the keyword and the name.
    pub body: &'a str,
    /// The statement on one line, preceded by the section variables that it uses.
    pub written: String,
    /// The normalised statement. That of a definition includes its value.
    pub statement: String,
    /// The normalised proof.
    pub proof: String,
    /// The proof as it is written, with its `:=` or `where`, and without the comments after it.
    pub written_proof: &'a str,
}

impl Item<'_> {
    /// Whether the keyword declares a theorem. This is false for every instance, even of a `Prop`.
    pub fn is_theorem(&self) -> bool {
        matches!(self.keyword, "theorem" | "lemma" | "alias")
    }

    /// Whether `word` occurs in the item's attributes or modifiers.
    pub fn is_marked(&self, word: &str) -> bool {
        words(self.header).any(|mark| mark == word)
    }
}

/// An open namespace or section.
#[derive(Clone, Default)]
struct Scope<'a> {
    /// The length in bytes of the current namespace inside this scope.
    namespace: usize,
    variables: Rc<Variables<'a>>,
}

/// The items of the file `text`, in order.
pub fn outline(text: &str) -> Vec<Item<'_>> {
    outline_with(&Splitter::new(text))
}

/// The items of the file of `splitter`, in order.
pub fn outline_with<'a>(splitter: &Splitter<'a>) -> Vec<Item<'a>> {
    let (mut items, mut namespace) = (Vec::new(), String::new());
    let (mut scope, mut outer) = (Scope::default(), Vec::new());
    // The variables as they were before a command that ends in `in`.
    let mut saved_variables = None;
    for command in commands(splitter.text()) {
        let Command { keyword, body, .. } = command;
        let components = || words(body).next().unwrap_or_default().split('.');
        let is_prefix = !DECLARATION_KEYWORDS.contains(&keyword)
            && tokens(body).filter(|t| !t.is_trivia()).last().is_some_and(|t| t.text == "in");
        if is_prefix {
            saved_variables.get_or_insert_with(|| Rc::clone(&scope.variables));
        }
        match keyword {
            "namespace" | "section" | "mutual" => {
                for component in components() {
                    outer.push(scope.clone());
                    if keyword == "namespace" {
                        namespace.extend([component, "."]);
                        scope.namespace = namespace.len();
                    }
                }
            }
            "end" => {
                components().for_each(|_| scope = outer.pop().unwrap_or_default());
                namespace.truncate(scope.namespace);
            }
            "variable" | "include" | "omit" => {
                Rc::make_mut(&mut scope.variables).apply(keyword, body);
            }
            _ => items.extend(items_of(command, &namespace, &scope.variables, splitter)),
        }
        if !is_prefix && let Some(variables) = saved_variables.take() {
            scope.variables = variables;
        }
    }
    items
}

/// The names that a command declares, and the text after them.
fn names<'a>(&Command { keyword, body, .. }: &Command<'a>) -> (Vec<&'a str>, &'a str) {
    let body = if keyword == "instance" { without_priority(body) } else { body };
    let is_name = |word| !["inductive", "abbrev"].contains(&word);
    match tokens(body).find(|token| !token.is_trivia() && is_name(token.text)) {
        Some(name) if name.kind == Kind::Word && DECLARATION_KEYWORDS.contains(&keyword) => {
            (vec![name.text], &body[name.end()..])
        }
        Some(_) if keyword == "alias" => {
            let (pair, rest) = body.split_once('⟩').unwrap_or(("", body));
            (words(pair).filter(|&name| name != "_").collect(), rest)
        }
        _ => (Vec::new(), body),
    }
}

/// One item for each name that `command` declares, or a single anonymous item.
fn items_of<'a>(
    command: Command<'a>,
    namespace: &str,
    variables: &Variables,
    splitter: &Splitter<'a>,
) -> Vec<Item<'a>> {
    let Command { line, header, keyword, body, column } = command;
    let (names, after) = names(&command);
    let length =
        [header, body.trim_end()].iter().map(|text| text.matches('\n').count()).sum::<usize>();
    let mut item = Item {
        lines: line..line + length as u32 + 1,
        header,
        keyword,
        body: after,
        namespace: namespace.into(),
        ..Item::default()
    };
    let column = column + body[..body.len() - after.len()].chars().count();
    let halves = (item.is_theorem() || keyword == "instance")
        .then(|| splitter.split(after, column))
        .flatten();
    let (statement, proof) = halves.map_or((after, ""), |halves| (halves.statement, halves.proof));
    item.proof = normalise(proof);
    let opened = &after[statement.len()..];
    let end = tokens(opened).filter(|token| !token.is_trivia()).last().map_or(0, |last| last.end());
    item.written_proof = &opened[..end];
    if DECLARATION_KEYWORDS.contains(&keyword) && keyword != "alias" {
        let (own, rest) = binders(statement);
        let taken = variables.used_by(&own, rest).into_iter().map(|binder| binder.text() + " ");
        let taken: String = taken.collect();
        let all: String = own.iter().map(|binder| binder.text()).collect();
        item.statement = normalise(&format!("{taken}{all}{rest}"));
        item.written = taken + &one_line(statement);
    } else {
        item.statement = normalise(statement);
    }
    let full = |name: &str| match name.strip_prefix("_root_.") {
        Some(name) => name.to_owned(),
        None => format!("{namespace}{name}"),
    };
    if names.is_empty() {
        return vec![item];
    }
    names.into_iter().map(|name| Item { name: Some(full(name)), ..item.clone() }).collect()
}
