//! First-order matching of one statement against another. It unfolds nothing, so what it finds is
//! plain to a reader. Binders may come in any order, and `=`, `≠` and `↔` either way round.

use super::terms::{Shape, Statement};
use crate::facts::Key;

/// After this many steps, two statements count as unrelated.
const MAX_STEPS: usize = 1 << 20;

/// How a statement follows from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// The statements are the same, up to the names and the order of their variables.
    Duplicate,
    /// The statement substitutes terms for the other's variables, or has more hypotheses.
    Instance,
}

/// A term under `outer` of its statement's binders, and under `inner` more.
#[derive(Clone, Copy)]
struct Subterm {
    term: u32,
    outer: u32,
    inner: u32,
}

/// A variable that matching can assign: a statement's binder, counted from 1, or a universe.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Binder(u32),
    Universe(Key),
}

impl Subterm {
    fn child(self, term: u32, binders: u32) -> Self {
        Self { term, inner: self.inner + binders, ..self }
    }

    fn variable(self, shape: Shape) -> Option<Variable> {
        match shape {
            Shape::Bound(index) => {
                Some(Variable::Binder(self.outer.checked_sub(index.checked_sub(self.inner)?)?))
            }
            Shape::Parameter(key) => Some(Variable::Universe(key)),
            _ => None,
        }
    }
}

/// What a variable of the pattern stands for.
#[derive(Clone, Copy)]
enum Value {
    Variable(Variable),
    Term(Subterm),
}

/// Two terms that must match.
#[derive(Clone, Copy)]
struct Goal {
    pattern: Subterm,
    target: Subterm,
    /// Whether `pattern` is a variable's value, and so a term of the target too.
    rigid: bool,
    /// Whether the two terms are in function position.
    applied: bool,
}

/// One branch of the search: the open goals, and the assignment so far.
#[derive(Clone, Default)]
struct Attempt {
    goals: Vec<Goal>,
    values: Vec<(Variable, Value)>,
}

/// A backtracking search for a proof that `target` stands in `relation` to `pattern`.
struct Search<'s> {
    pattern: &'s Statement<'s>,
    target: &'s Statement<'s>,
    relation: Relation,
    alternatives: Vec<Attempt>,
    steps: usize,
}

impl Statement<'_> {
    /// How this statement follows from `general`, if that can be seen.
    pub fn relation_to(&self, general: &Statement) -> Option<Relation> {
        let holds = |relation| {
            Search { pattern: general, target: self, relation, alternatives: Vec::new(), steps: 0 }
                .run()
        };
        if self.binders.len() == general.binders.len() && holds(Relation::Duplicate) {
            return Some(Relation::Duplicate);
        }
        holds(Relation::Instance).then_some(Relation::Instance)
    }

    /// The type of a binder, counted from 1, or after the last one, the conclusion.
    fn binder_type(&self, number: u32) -> Option<Subterm> {
        let outer = number.checked_sub(1)?;
        let term = self.binders.get(outer as usize).copied().unwrap_or(self.conclusion);
        Some(Subterm { term, outer, inner: 0 })
    }

    fn binder_count(&self) -> u32 {
        self.binders.len() as u32
    }
}

impl Search<'_> {
    fn run(mut self) -> bool {
        let conclusions =
            self.type_goal(self.pattern.binder_count() + 1, self.target.binder_count() + 1);
        self.alternatives.push(Attempt { goals: Vec::from_iter(conclusions), values: Vec::new() });
        while let Some(attempt) = self.alternatives.pop() {
            if self.complete(attempt).is_some() {
                return true;
            }
        }
        false
    }

    /// Counts `steps`, and fails once [`MAX_STEPS`] is reached.
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps < MAX_STEPS).then_some(())
    }

    /// The goal that the types of two binders match.
    fn type_goal(&self, pattern: u32, target: u32) -> Option<Goal> {
        let (pattern, target) =
            (self.pattern.binder_type(pattern)?, self.target.binder_type(target)?);
        Some(Goal { pattern, target, rigid: false, applied: false })
    }

    fn branch(&mut self, attempt: &Attempt) -> Option<Attempt> {
        self.spend(attempt.goals.len() + attempt.values.len() + 1)?;
        Some(attempt.clone())
    }

    /// Succeeds if `attempt` leads to a match. Choices that it meets are added to the alternatives.
    fn complete(&mut self, mut attempt: Attempt) -> Option<()> {
        while let Some(goal) = attempt.goals.pop() {
            self.spend(1)?;
            self.solve(goal, &mut attempt)?;
        }
        // A binder that the conclusion leaves unassigned, such as a hypothesis, must match one of
        // the target's.
        let is_open = |&open: &Variable| attempt.values.iter().all(|value| value.0 != open);
        let mut open =
            (1..=self.pattern.binder_count()).rev().map(Variable::Binder).filter(is_open);
        let Some(open) = open.next() else { return Some(()) };
        for binder in 1..=self.target.binder_count() {
            let mut next = self.branch(&attempt)?;
            if self.assign(open, Variable::Binder(binder), &mut next).is_some() {
                self.alternatives.push(next);
            }
        }
        None
    }

    /// Assigns a variable of the target to one of the pattern, and requires their types to match.
    fn assign(&self, ours: Variable, theirs: Variable, attempt: &mut Attempt) -> Option<()> {
        let is_taken = |value: &(_, Value)| matches!(value.1, Value::Variable(v) if v == theirs);
        if self.relation == Relation::Duplicate && attempt.values.iter().any(is_taken) {
            return None;
        }
        if let (Variable::Binder(ours), Variable::Binder(theirs)) = (ours, theirs) {
            attempt.goals.push(self.type_goal(ours, theirs)?);
        }
        attempt.values.push((ours, Value::Variable(theirs)));
        Some(())
    }

    /// Matches the heads of `goal`, and adds goals for their subterms.
    fn solve(&mut self, goal: Goal, attempt: &mut Attempt) -> Option<()> {
        let Goal { pattern, target, rigid, applied } = goal;
        let source = if rigid { self.target } else { self.pattern };
        let shapes = (source.shape(pattern.term)?, self.target.shape(target.term)?);
        if shapes.0 == Shape::Proof || shapes.1 == Shape::Proof {
            return Some(());
        }
        let theirs = target.variable(shapes.1);
        if let Some(ours) = pattern.variable(shapes.0) {
            if rigid {
                return (theirs == Some(ours)).then_some(());
            }
            match (attempt.values.iter().find(|value| value.0 == ours).map(|v| v.1), theirs) {
                (Some(Value::Variable(value)), _) => return (theirs == Some(value)).then_some(()),
                (Some(Value::Term(pattern)), _) => {
                    self.is_closed(target)?;
                    attempt.goals.push(Goal { pattern, rigid: true, ..goal });
                }
                (None, Some(theirs)) => self.assign(ours, theirs, attempt)?,
                // Without types, there is no telling which terms may stand for a function.
                (None, None) if self.relation == Relation::Duplicate || applied => return None,
                (None, None) => {
                    self.is_closed(target)?;
                    attempt.values.push((ours, Value::Term(target)));
                }
            }
            return Some(());
        }
        let subgoal = |ours, theirs, binders, applied| Goal {
            pattern: pattern.child(ours, binders),
            target: target.child(theirs, binders),
            rigid,
            applied,
        };
        if let (Some(ours), Some(theirs)) =
            (source.sides(pattern.term), self.target.sides(target.term))
        {
            let mut swapped = self.branch(attempt)?;
            swapped.goals.extend([
                subgoal(ours.1, theirs.2, 0, false),
                subgoal(ours.2, theirs.1, 0, false),
                subgoal(ours.0, theirs.0, 0, true),
            ]);
            self.alternatives.push(swapped);
        }
        match shapes {
            (Shape::Application(f, a), Shape::Application(g, b)) => {
                attempt.goals.extend([subgoal(a, b, 0, false), subgoal(f, g, 0, true)]);
            }
            (Shape::Function(s, a), Shape::Function(t, b))
            | (Shape::Product(s, a), Shape::Product(t, b)) => {
                attempt.goals.extend([subgoal(a, b, 1, false), subgoal(s, t, 0, false)]);
            }
            (Shape::Sort(u), Shape::Sort(v)) => attempt.goals.push(subgoal(u, v, 0, false)),
            (ours, other) => return (ours == other && theirs.is_none()).then_some(()),
        }
        Some(())
    }

    /// Succeeds unless `subterm` mentions one of the inner binders above it.
    fn is_closed(&mut self, subterm: Subterm) -> Option<()> {
        let mut todo = Vec::from_iter((subterm.inner > 0).then_some((subterm.term, 0)));
        while let Some((term, own)) = todo.pop() {
            self.spend(1)?;
            match self.target.shape(term)? {
                Shape::Bound(index) if (own..own + subterm.inner).contains(&index) => return None,
                Shape::Application(a, b) => todo.extend([(a, own), (b, own)]),
                Shape::Function(a, b) | Shape::Product(a, b) => {
                    todo.extend([(a, own), (b, own + 1)]);
                }
                _ => {}
            }
        }
        Some(())
    }
}
