//! The words for each finding.

use super::findings::{Evidence, Finding, Reference, Rewrite, native_tactic};

/// How many names a message spells out.
const MAX_NAMED: usize = 5;

/// How many characters before the first difference are shown of two long texts.
const CONTEXT: usize = 80;

/// The first few of `items`, which are the first of `total`, and how many more there are.
fn some_of(items: impl Iterator<Item = String>, total: usize) -> String {
    let named = Vec::from_iter(items.take(MAX_NAMED));
    match total.saturating_sub(named.len()) {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

impl Rewrite {
    /// The lines `was` and `now`. A long common start is cut, since a view may cut their ends.
    fn lines(&self, code: impl Fn(&str) -> String) -> [String; 2] {
        let common =
            self.before.chars().zip(self.after.chars()).take_while(|(a, b)| a == b).count();
        [("was", &self.before), ("now", &self.after)].map(|(label, text)| {
            let text = if common > 2 * CONTEXT {
                &String::from_iter(['…'].into_iter().chain(text.chars().skip(common - CONTEXT)))
            } else {
                text
            };
            format!("{label}: {}", code(text))
        })
    }
}

impl Finding {
    /// The finding's message, line by line. `code` formats all text that came from the project.
    pub fn lines(&self, code: impl Fn(&str) -> String) -> Vec<String> {
        let name = code(&self.name);
        let cite = |Reference { name, module, line }: &Reference| {
            format!("{} ({}, line {line})", code(name), code(module))
        };
        let users = |rewrite: &Rewrite| {
            some_of(rewrite.users.iter().map(|user| code(user)), rewrite.dependents as usize)
        };
        let first = match &self.evidence {
            Evidence::False { counterexample } if counterexample.is_empty() => {
                format!("{name} is false.")
            }
            Evidence::False { counterexample } => {
                format!("{name} is false for {}.", code(&counterexample.replace('\n', ", ")))
            }
            Evidence::Axiom { axioms } if *axioms == [self.name.as_str()] => {
                format!("{name} is a new axiom.")
            }
            Evidence::Axiom { axioms } => {
                let mut reasons =
                    Vec::from_iter(axioms.iter().map(|axiom| match native_tactic(axiom) {
                        Some(tactic) => format!("the compiled code that {} trusts", code(tactic)),
                        None => format!("the axiom {}", code(axiom)),
                    }));
                reasons.sort_unstable();
                reasons.dedup();
                format!(
                    "{name} newly rests on {}.",
                    some_of(reasons.iter().cloned(), reasons.len())
                )
            }
            Evidence::Sorry { through: None } => format!("{name} rests on sorry."),
            Evidence::Sorry { through: Some(other) } => {
                format!("{name} rests on sorry, through {}.", cite(other))
            }
            Evidence::Vacuous { tactic } => {
                format!(
                    "The hypotheses of {name} contradict each other, as {} shows.",
                    code(tactic)
                )
            }
            Evidence::ChangedDefinition(rewrite) => {
                format!(
                    "The definition of {name} changed under the statements of {}.",
                    users(rewrite)
                )
            }
            Evidence::Removed { made_private: true, .. } => {
                format!("{name} was public, and is now private.")
            }
            Evidence::Removed { renamed_to: Some(new), .. } => {
                format!("{name} was renamed to {}, with no deprecated alias.", code(new))
            }
            Evidence::Removed { .. } => format!("{name} was removed, with no deprecated alias."),
            Evidence::RemovedAttribute { attribute } => {
                format!("{name} has lost the attribute {}.", code(attribute))
            }
            Evidence::Duplicate { of } => format!("{name} states the same as {}.", cite(of)),
            Evidence::UnusedHypothesis { hypotheses } => {
                let unused = some_of(hypotheses.iter().map(|text| code(text)), hypotheses.len());
                format!("The proof of {name} never uses {unused}.")
            }
            Evidence::UnusedPrivate => format!("{name} is private, and nothing uses it."),
            Evidence::ChangedStatement(rewrite) if rewrite.users.is_empty() => {
                format!("The statement of {name} changed. No theorem depends on it.")
            }
            Evidence::ChangedStatement(rewrite) => {
                format!("The statement of {name} changed. Depending on it: {}.", users(rewrite))
            }
            Evidence::Instance { of } => format!("{name} is a one-line instance of {}.", cite(of)),
        };
        let mut lines = vec![first];
        if let Evidence::ChangedStatement(rewrite) | Evidence::ChangedDefinition(rewrite) =
            &self.evidence
        {
            lines.extend(rewrite.lines(&code));
        }
        lines
    }
}
