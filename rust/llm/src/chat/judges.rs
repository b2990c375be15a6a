//! The model as a judge of proved statements. It is told nothing of how they were found or chosen.

use interesting_base::progress::Progress;
use interesting_search::language_model::{Declaration, ModelResult};
use serde::{Deserialize, Serialize};

use super::completion::Request;
use super::prompt::Prompt;
use super::{Client, reply};

const PROOF_BYTES: usize = 6_000;
const NAME_BYTES: usize = 300;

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

const CONTAINMENT_FORM: &str = r#"Only JSON, in this shape. Without a name, the grade cannot be 5.
{"reason": "ONE SENTENCE", "declaration": "THE NEAREST NAME" or null, "score": GRADE}"#;

const COHORT: &str = "\
Grade this collection of proved Lean 4 theorems as a whole, twice, from 1 to 5.

Quality is what a mathematician would gain from reading it. Give 1 for bookkeeping, 3 for sound \
lemmas that surprise nobody, and 5 if most results bring an insight or a tool worth keeping.

Diversity is how many separate ideas it holds. Theorems that strengthen, weaken or bundle the same \
fact are one idea. Give 1 if it has a single idea, 3 if about half the theorems bring their own, \
and 5 if nearly all do.";

const COHORT_FORM: &str = r#"Only JSON, in this shape:
{"reason": "ONE SENTENCE", "quality": GRADE, "diversity": GRADE}"#;

const RANKING: &str = "\
Order these proved Lean 4 theorems by how glad a mathematician would be to learn of them.

Think of what each one says, in words: whether it is unexpected, explains something, or would help \
elsewhere. Give no weight to how it is typeset, or to its place in the list.";

const RANKING_FORM: &str = r#"Only JSON, in this shape, with every number once and the best first:
{"reason": "ONE SENTENCE", "order": [NUMBER, NUMBER, …]}"#;

/// How much of a theorem the library already has, in the model's opinion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Containment {
    /// From 1, not even its notions, to 5, the theorem itself.
    pub score: u8,
    /// The nearest declaration, which a 5 always has. It may not exist.
    pub declaration: Option<String>,
}

/// The model's grades for a set of theorems, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cohort {
    /// How much they are worth to a mathematician.
    pub quality: u8,
    /// How many separate ideas they hold.
    pub diversity: u8,
}

#[derive(Deserialize)]
struct Ranking {
    order: Vec<usize>,
}

impl Client {
    /// How much of `statement` the library has, of which `evidence` is a sample.
    pub fn containment(
        &self,
        statement: &str,
        proof: &str,
        evidence: &[Declaration],
        progress: &dyn Progress,
    ) -> ModelResult<Containment> {
        let prompt = Prompt::new(CONTAINMENT)
            .statement(statement)?
            .part("Proof", proof, PROOF_BYTES)
            .declarations("From the library", evidence)
            .answer(CONTAINMENT_FORM);
        self.ask(&Request::exact(prompt), progress, |reply| {
            let Containment { score, declaration } = reply::json(&reply.text)?;
            // Decoding may have put together a key that was spelt in escapes.
            let declaration =
                declaration.as_deref().and_then(name).map(|name| self.settings.secrets.hide(name));
            if score == 5 && declaration.is_none() {
                return Err("gives a 5 and names no declaration");
            }
            Ok(Containment { score: grade(score)?, declaration })
        })
    }

    /// The quality and diversity of `statements` as a set.
    pub fn cohort(&self, statements: &[&str], progress: &dyn Progress) -> ModelResult<Cohort> {
        let prompt = Prompt::new(COHORT).numbered(statements)?.answer(COHORT_FORM);
        self.ask(&Request::exact(prompt), progress, |reply| {
            let Cohort { quality, diversity } = reply::json(&reply.text)?;
            Ok(Cohort { quality: grade(quality)?, diversity: grade(diversity)? })
        })
    }

    /// The indices of `statements`, best first. Shuffle them first: models favour some positions.
    pub fn ranking(&self, statements: &[&str], progress: &dyn Progress) -> ModelResult<Vec<usize>> {
        let count = statements.len();
        if count < 2 {
            return Ok((0..count).collect());
        }
        let prompt = Prompt::new(RANKING).numbered(statements)?.answer(RANKING_FORM);
        self.ask(&Request::exact(prompt), progress, |reply| {
            let Ranking { order } = reply::json(&reply.text)?;
            if order.len() != count || !(1..=count).all(|number| order.contains(&number)) {
                return Err("does not rank each statement once");
            }
            Ok(order.iter().map(|number| number - 1).collect())
        })
    }
}

fn grade(grade: u8) -> Result<u8, &'static str> {
    if (1..=5).contains(&grade) { Ok(grade) } else { Err("has a grade that is not from 1 to 5") }
}

/// `text`, if it could name a declaration.
fn name(text: &str) -> Option<&str> {
    let name = text.trim().trim_matches('`');
    let nothing = ["", "none", "null", "n/a", "unknown"].contains(&name.to_lowercase().as_str());
    let garbled = name.contains(|c: char| c.is_whitespace() || c.is_control());
    (!nothing && !garbled && name.len() <= NAME_BYTES).then_some(name)
}
