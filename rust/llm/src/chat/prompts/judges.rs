//! Asks the model to grade proved statements. It is not told how they were found or chosen.

use interesting_base::progress::Progress;
use interesting_search::language_model::{Declaration, ModelResult};
use serde::{Deserialize, Serialize};

use super::builder::Prompt;
use super::reply;
use crate::chat::client::Client;
use crate::chat::completion::Request;

const MAX_GRADE: u8 = 5;
const MAX_PROOF_BYTES: usize = 6_000;
const MAX_NAME_BYTES: usize = 300;

const CONTAINMENT: &str = "\
Say how far the existing Lean 4 library already covers the theorem below.

Lean has accepted its proof. The one question is what someone who needed this fact would find in \
the library:
5: the fact itself, up to a trivial rewording, under a name that you can give.
4: a more general fact, or lemmas that yield it within a few lines.
3: the notions and main lemmas, with real work left to join them.
2: background only.
1: not even the notions that it speaks of.

The declarations listed are a sample of the library, and the proof may have missed a shortcut. How \
easy, deep or attractive the theorem is has no bearing on the grade.";

const CONTAINMENT_FORMAT: &str = r#"Only JSON, in this shape. Without a name, the grade cannot be 5.
{"reason": "ONE SENTENCE", "declaration": "THE NEAREST NAME" or null, "score": GRADE}"#;

const COHORT: &str = "\
Grade this collection of proved Lean 4 theorems as a whole, twice, from 1 to 5.

Quality is what a mathematician would gain from reading it. Give 1 for bookkeeping, 3 for sound \
lemmas that surprise nobody, and 5 if most results bring an insight or a tool worth keeping.

Diversity is how many separate ideas it holds. Theorems that strengthen, weaken or bundle the same \
fact are one idea. Give 1 if it has a single idea, 3 if about half the theorems bring their own, \
and 5 if nearly all do.";

const COHORT_FORMAT: &str = r#"Only JSON, in this shape:
{"reason": "ONE SENTENCE", "quality": GRADE, "diversity": GRADE}"#;

const RANKING: &str = "\
Order these proved Lean 4 theorems by how glad a mathematician would be to learn of them.

Think of what each one says, in words: whether it is unexpected, explains something, or would help \
elsewhere. Give no weight to how it is typeset, or to its place in the list.";

const RANKING_FORMAT: &str = r#"Only JSON, in this shape, with every number once and the best first:
{"reason": "ONE SENTENCE", "order": [NUMBER, NUMBER, …]}"#;

/// How much of a theorem the library already has, in the model's opinion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Containment {
    /// The grade, from 1 (the library lacks even the notions) to 5 (it has the theorem itself).
    pub score: u8,
    /// The library's nearest declaration, which a grade of 5 always has. It may not exist.
    pub declaration: Option<String>,
}

/// The model's grades for a set of theorems, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cohort {
    /// How much the theorems are worth to a mathematician.
    pub quality: u8,
    /// How many separate ideas the theorems hold.
    pub diversity: u8,
}

#[derive(Deserialize)]
struct Ranking {
    order: Vec<usize>,
}

impl Client {
    /// Grades how much of `statement` the library has. `evidence` is a sample of the library.
    pub fn containment(
        &self,
        statement: &str,
        proof: &str,
        evidence: &[Declaration],
        progress: &dyn Progress,
    ) -> ModelResult<Containment> {
        let prompt = Prompt::new(CONTAINMENT)
            .statement(statement)?
            .section("Proof", proof, MAX_PROOF_BYTES)
            .declarations("From the library", evidence)
            .finish(CONTAINMENT_FORMAT);
        self.ask(&Request::deterministic(prompt), progress, |reply| {
            let Containment { score, declaration } = reply::last_json(&reply.text)?;
            // A key that was written with JSON escapes is only recognised after decoding.
            let declaration = declaration
                .as_deref()
                .and_then(declaration_name)
                .map(|name| self.hide_secrets(name));
            if score == MAX_GRADE && declaration.is_none() {
                return Err("gives a 5 and names no declaration");
            }
            Ok(Containment { score: check_grade(score)?, declaration })
        })
    }

    /// The quality and diversity of `statements` as a set.
    pub fn cohort(&self, statements: &[&str], progress: &dyn Progress) -> ModelResult<Cohort> {
        let prompt = Prompt::new(COHORT).numbered_statements(statements)?.finish(COHORT_FORMAT);
        self.ask(&Request::deterministic(prompt), progress, |reply| {
            let Cohort { quality, diversity } = reply::last_json(&reply.text)?;
            Ok(Cohort { quality: check_grade(quality)?, diversity: check_grade(diversity)? })
        })
    }

    /// The indices of `statements`, best first. Shuffle them first: models favour some positions.
    pub fn ranking(&self, statements: &[&str], progress: &dyn Progress) -> ModelResult<Vec<usize>> {
        let count = statements.len();
        if count < 2 {
            return Ok((0..count).collect());
        }
        let prompt = Prompt::new(RANKING).numbered_statements(statements)?.finish(RANKING_FORMAT);
        self.ask(&Request::deterministic(prompt), progress, |reply| {
            let Ranking { order } = reply::last_json(&reply.text)?;
            if order.len() != count || !(1..=count).all(|number| order.contains(&number)) {
                return Err("does not rank each statement once");
            }
            Ok(order.iter().map(|number| number - 1).collect())
        })
    }
}

fn check_grade(grade: u8) -> Result<u8, &'static str> {
    if (1..=MAX_GRADE).contains(&grade) {
        Ok(grade)
    } else {
        Err("has a grade that is not from 1 to 5")
    }
}

/// `text`, if it could name a declaration.
fn declaration_name(text: &str) -> Option<&str> {
    let name = text.trim().trim_matches('`');
    let is_placeholder =
        ["", "none", "null", "n/a", "unknown"].contains(&name.to_lowercase().as_str());
    let is_malformed = name.contains(|c: char| c.is_whitespace() || c.is_control());
    (!is_placeholder && !is_malformed && name.len() <= MAX_NAME_BYTES).then_some(name)
}
