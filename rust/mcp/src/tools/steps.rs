//! Works on the `sorry`s of one declaration in a file, and words what came of it.

use interesting_search::workers::Workers;
use interesting_search::{FilledCommand, SorryStatus, Step};
use serde_json::{Value, json};

use crate::answer::{Answer, shortened};
use crate::error::{Error, Result};
use crate::places::Place;

/// The axiom behind `sorry`.
const SORRY: &str = "sorryAx";

/// What to do about a statement that is false.
pub const AFTER_FALSE: &str = "Do not try to prove it. Check the counterexample, and correct the \
    statement or the definitions under it.";

/// What to do about a statement that the prover has left open.
pub const AFTER_UNPROVED: &str = "Prove the `lemmas` first, if there are any: they passed tests. \
    Or write the proof's outline with `have` steps that end in `sorry`, and call `prove` on that.";

/// What to do about a proof that rests on further axioms.
pub const AFTER_AXIOMS: &str = "The proof holds only if the `axioms` do. Use it if the project \
    accepts them, and otherwise look for another.";

/// What to do about a statement that no test has refuted.
pub fn after_test(status: SorryStatus) -> &'static str {
    match status {
        SorryStatus::False => AFTER_FALSE,
        SorryStatus::Untested => {
            "No test could be run, so it may be false. Test an instance with \
            concrete types, or call `prove`."
        }
        _ => "No counterexample was found, which is no proof. Call `prove`.",
    }
}

/// `step`, as an answer shows it.
pub fn step_json(Step { line, target, status, detail, goals, lemmas, .. }: &Step) -> Value {
    let goals = Vec::from_iter(goals.iter().map(|goal| shortened(goal)));
    json!({ "line": line, "target": shortened(target), "status": status,
        "detail": shortened(detail), "goals": goals, "lemmas": lemmas })
}

/// The position of the declaration that a call without a statement is about.
pub fn declaration_at(place: &Place, has_line: bool) -> Result<usize> {
    match place {
        Place::File { position, .. } if has_line => Ok(*position),
        _ => Err(Error::Arguments(
            "give a `statement`, or a file and the `line` of a theorem.".into(),
        )),
    }
}

/// Tests the `sorry`s of the declaration before `position`, and searches for proofs for `seconds`.
pub fn fill(workers: &Workers, position: usize, seconds: u32) -> Result<Answer> {
    let FilledCommand { first, last, filled } = match workers.fill_command(position, seconds)? {
        Ok(command) => command,
        Err(rejection) => {
            let body = json!({ "status": "invalid", "detail": shortened(&rejection.detail) });
            return Ok(Answer::new(body, "Correct the declaration, or choose another `line`."));
        }
    };
    let has = |status| filled.steps.iter().any(|step| step.status == status);
    let is_open = has(SorryStatus::Tested) || has(SorryStatus::Untested);
    let tested =
        if has(SorryStatus::Untested) { SorryStatus::Untested } else { SorryStatus::Tested };
    let replace = match has(SorryStatus::Proved) {
        true => format!("Replace lines {first} to {last} by `replacement`."),
        false => "There is no `sorry` to replace.".into(),
    };
    let (status, next) = match () {
        () if has(SorryStatus::False) => (json!("false"), AFTER_FALSE.into()),
        () if !filled.errors.is_empty() => (json!("invalid"), "Correct the `errors` first.".into()),
        () if is_open && seconds == 0 => (json!(tested), after_test(tested).into()),
        () if is_open && has(SorryStatus::Proved) => {
            (json!("unproved"), format!("{replace} It proves some steps. {AFTER_UNPROVED}"))
        }
        () if is_open => (json!("unproved"), AFTER_UNPROVED.into()),
        () if filled.axioms.iter().any(|axiom| axiom == SORRY) => {
            (json!("unproved"), format!("{replace} It still uses something that has `sorry`."))
        }
        () if filled.axioms.is_empty() => (json!("proved"), replace),
        () => (json!("proved_with_axioms"), format!("{replace} {AFTER_AXIOMS}")),
    };
    let axioms = Vec::from_iter(filled.axioms.iter().filter(|&axiom| axiom != SORRY));
    let steps = filled.steps.iter().filter(|step| step.status != SorryStatus::Proved);
    let mut body = json!({ "status": status, "errors": shortened(&filled.errors), "axioms": axioms,
        "steps": Vec::from_iter(steps.map(step_json)) });
    if has(SorryStatus::Proved) {
        (body["replacement"], body["lines"]) = (json!(filled.text), json!([first, last]));
    }
    Ok(Answer::new(body, next).partial_if(filled.steps.iter().any(|step| step.is_late)))
}
