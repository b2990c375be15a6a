//! First-order matching of one statement against another. It unfolds nothing, so what it finds is
//! plain to a reader. Binders may come in any order, and `=`, `≠` and `↔` either way round.

use super::{Shape, Statement};
use crate::facts::Key;

/// After this many steps, two statements count as unrelated.
const BUDGET: usize = 1 << 20;

/// How a statement follows from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// They are the same, up to the names and the order of their variables.
    Duplicate,
    /// It puts terms in place of the other's variables, or has more hypotheses.
    Instance,
}

/// A term under `outer` of its statement's binders, and under `inner` more.
#[derive(Clone, Copy)]
struct Placed {
    term: u32,
    outer: u32,
    inner: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Binder(u32),
    Universe(Key),
}

impl Placed {
    fn part(self, term: u32, binders: u32) -> Self {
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
    Term(Placed),
}

#[derive(Clone, Copy)]
struct Goal {
    pattern: Placed,
    target: Placed,
    /// Whether `pattern` is a value, and so a term of the target too.
    rigid: bool,
    /// Whether the two are applied to something.
    applied: bool,
}

/// One way that is being tried.
#[derive(Clone, Default)]
struct Attempt {
    goals: Vec<Goal>,
    values: Vec<(Variable, Value)>,
}

struct Search<'s> {
    pattern: &'s Statement<'s>,
    target: &'s Statement<'s>,
    relation: Relation,
    untried: Vec<Attempt>,
    steps: usize,
}

impl Statement<'_> {
    /// How this statement follows from `general`, if that can be seen.
    pub fn relation_to(&self, general: &Statement) -> Option<Relation> {
        let holds = |relation| {
            Search { pattern: general, target: self, relation, untried: Vec::new(), steps: 0 }.run()
        };
        if self.binders.len() == general.binders.len() && holds(Relation::Duplicate) {
            return Some(Relation::Duplicate);
        }
        holds(Relation::Instance).then_some(Relation::Instance)
    }

    /// The type of a binder, counted from 1, or after the last one, the conclusion.
    fn line(&self, number: u32) -> Option<Placed> {
        let outer = number.checked_sub(1)?;
        let term = self.binders.get(outer as usize).copied().unwrap_or(self.conclusion);
        Some(Placed { term, outer, inner: 0 })
    }

    fn count(&self) -> u32 {
        self.binders.len() as u32
    }

    /// The relation and the two sides of an `=`, `≠` or `↔`.
    pub(super) fn sides(&self, term: u32) -> Option<(u32, u32, u32)> {
        let application = |term| match self.shape(term)? {
            Shape::Application(function, argument) => Some((function, argument)),
            _ => None,
        };
        let (function, right) = application(term)?;
        let (relation, left) = application(function)?;
        let head = application(relation).map_or(relation, |(head, _)| head);
        matches!(self.shape(head)?, Shape::Symmetric(_)).then_some((relation, left, right))
    }
}

impl Search<'_> {
    fn run(mut self) -> bool {
        let conclusions = self.types(self.pattern.count() + 1, self.target.count() + 1);
        self.untried.push(Attempt { goals: Vec::from_iter(conclusions), values: Vec::new() });
        while let Some(attempt) = self.untried.pop() {
            if self.finish(attempt).is_some() {
                return true;
            }
        }
        false
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps < BUDGET).then_some(())
    }

    fn types(&self, pattern: u32, target: u32) -> Option<Goal> {
        let (pattern, target) = (self.pattern.line(pattern)?, self.target.line(target)?);
        Some(Goal { pattern, target, rigid: false, applied: false })
    }

    fn branch(&mut self, attempt: &Attempt) -> Option<Attempt> {
        self.spend(attempt.goals.len() + attempt.values.len() + 1)?;
        Some(attempt.clone())
    }

    fn finish(&mut self, mut attempt: Attempt) -> Option<()> {
        while let Some(goal) = attempt.goals.pop() {
            self.spend(1)?;
            self.solve(goal, &mut attempt)?;
        }
        // What the conclusion does not settle, such as a hypothesis, the target must have too.
        let is_open = |&open: &Variable| attempt.values.iter().all(|value| value.0 != open);
        let mut open = (1..=self.pattern.count()).rev().map(Variable::Binder).filter(is_open);
        let Some(open) = open.next() else { return Some(()) };
        for binder in 1..=self.target.count() {
            let mut next = self.branch(&attempt)?;
            if self.pair(open, Variable::Binder(binder), &mut next).is_some() {
                self.untried.push(next);
            }
        }
        None
    }

    fn pair(&self, ours: Variable, theirs: Variable, attempt: &mut Attempt) -> Option<()> {
        let is_taken = |value: &(_, Value)| matches!(value.1, Value::Variable(v) if v == theirs);
        if self.relation == Relation::Duplicate && attempt.values.iter().any(is_taken) {
            return None;
        }
        if let (Variable::Binder(ours), Variable::Binder(theirs)) = (ours, theirs) {
            attempt.goals.push(self.types(ours, theirs)?);
        }
        attempt.values.push((ours, Value::Variable(theirs)));
        Some(())
    }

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
                (None, Some(theirs)) => self.pair(ours, theirs, attempt)?,
                // Without types, there is no telling which terms may stand for a function.
                (None, None) if self.relation == Relation::Duplicate || applied => return None,
                (None, None) => {
                    self.is_closed(target)?;
                    attempt.values.push((ours, Value::Term(target)));
                }
            }
            return Some(());
        }
        let parts = |ours, theirs, binders, applied| Goal {
            pattern: pattern.part(ours, binders),
            target: target.part(theirs, binders),
            rigid,
            applied,
        };
        if let (Some(ours), Some(theirs)) =
            (source.sides(pattern.term), self.target.sides(target.term))
        {
            let mut turned = self.branch(attempt)?;
            turned.goals.extend([
                parts(ours.1, theirs.2, 0, false),
                parts(ours.2, theirs.1, 0, false),
                parts(ours.0, theirs.0, 0, true),
            ]);
            self.untried.push(turned);
        }
        match shapes {
            (Shape::Application(f, a), Shape::Application(g, b)) => {
                attempt.goals.extend([parts(a, b, 0, false), parts(f, g, 0, true)]);
            }
            (Shape::Function(s, a), Shape::Function(t, b))
            | (Shape::Product(s, a), Shape::Product(t, b)) => {
                attempt.goals.extend([parts(a, b, 1, false), parts(s, t, 0, false)]);
            }
            (Shape::Sort(u), Shape::Sort(v)) => attempt.goals.push(parts(u, v, 0, false)),
            (ours, other) => return (ours == other && theirs.is_none()).then_some(()),
        }
        Some(())
    }

    /// Succeeds unless `placed` mentions one of the inner binders above it.
    fn is_closed(&mut self, placed: Placed) -> Option<()> {
        let mut todo = Vec::from_iter((placed.inner > 0).then_some((placed.term, 0)));
        while let Some((term, own)) = todo.pop() {
            self.spend(1)?;
            match self.target.shape(term)? {
                Shape::Bound(index) if (own..own + placed.inner).contains(&index) => return None,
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
