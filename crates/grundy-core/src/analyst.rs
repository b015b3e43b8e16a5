//! Answers every question about one named game: by its shortcuts, or else by the definition.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::IBig;
use rustc_hash::FxHashSet;

use crate::{
    Budget, Error, Flow, Game, Halt, Moves, Nimber, Position, Result, Ruleset, Solver, Steps,
    Visit, each_option, memory, text,
};

/// A game, with what has been found out about it.
pub struct Analyst {
    rules: Rc<dyn Ruleset>,
    plain: RefCell<Solver<Plain>>,
}

/// A ruleset without its shortcuts.
struct Plain(Rc<dyn Ruleset>);

impl Game for Plain {
    type Position = Position;

    fn for_each_option(
        &self,
        from: &Position,
        budget: &Budget,
        visit: &mut Visit<Position>,
    ) -> Flow {
        self.0.for_each_option(from, budget, visit)
    }

    fn label(&self, position: &Position) -> String {
        show(&*self.0, position)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        position.heap_bytes()
    }
}

fn show(rules: &dyn Ruleset, position: &Position) -> String {
    let words = rules.words(position);
    let mut shown: Vec<String> = words.iter().take(24).map(|word| text::brief(word)).collect();
    if words.len() > shown.len() {
        shown.push(format!("... {} in all", words.len()));
    }
    match shown.as_slice() {
        [word] => word.clone(),
        _ => format!("({})", shown.join(", ")),
    }
}

/// Parts in another order are the same position.
pub(crate) fn sorted(parts: &[Position]) -> Vec<Position> {
    let mut parts = parts.to_vec();
    parts.sort_unstable();
    parts
}

/// What one option takes in a list or a set.
fn option_bytes(parts: &[Position]) -> u64 {
    100 + parts.iter().map(|part| part.heap_bytes() as u64 + 16).sum::<u64>()
}

impl Analyst {
    pub fn new(rules: impl Ruleset) -> Rc<Self> {
        Self::boxed(Box::new(rules))
    }

    pub fn boxed(rules: Box<dyn Ruleset>) -> Rc<Self> {
        let rules: Rc<dyn Ruleset> = rules.into();
        let plain = RefCell::new(Solver::new(Plain(Rc::clone(&rules))));
        Rc::new(Self { rules, plain })
    }

    pub fn rules(&self) -> &dyn Ruleset {
        &*self.rules
    }

    /// The rules as their own type, for a method that belongs to one game.
    pub fn rules_as<R: Ruleset>(&self) -> Option<&R> {
        (self.rules() as &dyn Any).downcast_ref()
    }

    /// A position, short and safe to print: `7`, `(3, 5)`.
    pub fn show(&self, position: &Position) -> String {
        show(self.rules(), position)
    }

    /// The parts that a move leaves: `3 + 5`.
    pub fn show_parts(&self, parts: &[Position]) -> String {
        let mut shown: Vec<String> = parts.iter().take(12).map(|part| self.show(part)).collect();
        if parts.len() > shown.len() {
            shown.push(format!("... {} parts in all", parts.len()));
        }
        if shown.is_empty() { "nothing".into() } else { shown.join(" + ") }
    }

    /// A move in words.
    pub fn describe(&self, from: &Position, to: &[Position]) -> String {
        let plain = || format!("{} -> {}", self.show(from), self.show_parts(to));
        self.rules.describe(from, to).unwrap_or_else(plain)
    }

    pub fn value(&self, position: &Position, budget: &Budget) -> Result<Nimber> {
        match self.rules.value(position, budget)? {
            Some(value) => Ok(value),
            None => self.plain_value(position, budget),
        }
    }

    /// The value by the definition alone.
    pub fn plain_value(&self, position: &Position, budget: &Budget) -> Result<Nimber> {
        self.plain.borrow_mut().value(position, budget)
    }

    /// The value of a sum of parts.
    pub fn value_of_parts(&self, parts: &[Position], budget: &Budget) -> Result<Nimber> {
        parts.iter().map(|part| self.value(part, budget)).sum()
    }

    pub fn has_value(&self, position: &Position, value: &Nimber, budget: &Budget) -> Result<bool> {
        match self.rules.has_value(position, value, budget)? {
            Some(answer) => Ok(answer),
            None => Ok(self.value(position, budget)? == *value),
        }
    }

    /// The moves to a position of value `target`: at most `limit`, and their count.
    pub fn moves_to(
        &self,
        from: &Position,
        target: &Nimber,
        limit: usize,
        budget: &Budget,
    ) -> Result<Moves> {
        if let Some(moves) = self.rules.moves_to(from, target, limit, budget)? {
            return Ok(moves);
        }
        self.moves_where(from, limit, budget, |parts| match parts {
            [part] => self.has_value(part, target, budget),
            _ => Ok(self.value_of_parts(parts, budget)? == *target),
        })
    }

    /// The distinct moves that pass `test`, by walking the options. A limit that is reached
    /// after some were listed only costs the count.
    pub fn moves_where(
        &self,
        from: &Position,
        limit: usize,
        budget: &Budget,
        mut test: impl FnMut(&[Position]) -> Result<bool>,
    ) -> Result<Moves> {
        let (mut moves, mut seen) = (Moves::none(), FxHashSet::default());
        let mut steps = budget.steps(Steps::PLAIN);
        let mut memory = budget.reserve("the list of moves", 0)?;
        let walk = each_option(self.rules(), from, budget, |parts| {
            steps.take()?;
            if test(parts)? && seen.insert(sorted(parts)) {
                memory.grow(option_bytes(parts))?;
                moves.push(limit, || parts.to_vec());
            }
            Ok(())
        });
        match walk {
            Err(error) if error.is_limit() && !moves.listed.is_empty() => moves.count = None,
            walk => _ = walk?,
        }
        Ok(moves)
    }

    /// The first `limit` distinct options, and whether those are all. A limit that is reached
    /// after some were found only makes them fewer.
    pub fn options(
        &self,
        from: &Position,
        limit: usize,
        budget: &Budget,
    ) -> Result<(Vec<Vec<Position>>, bool)> {
        let (mut options, mut seen) = (Vec::new(), FxHashSet::default());
        let mut steps = budget.steps(Steps::PLAIN);
        let (mut memory, mut bytes) = (budget.reserve("the list of moves", 0)?, 0);
        let all = each_option(self.rules(), from, budget, |parts| {
            steps.take()?;
            if seen.insert(sorted(parts)) {
                if options.len() == limit {
                    return Err(Halt::Enough);
                }
                bytes += 2 * option_bytes(parts);
                memory.resize(bytes.saturating_sub(memory::UNCOUNTED))?;
                options.push(parts.to_vec());
            }
            Ok(())
        });
        match all {
            Err(error) if error.is_limit() && !options.is_empty() => Ok((options, false)),
            all => Ok((options, all?)),
        }
    }

    pub fn has_move(&self, from: &Position, budget: &Budget) -> Result<bool> {
        Ok(!each_option(self.rules(), from, budget, |_| Err(Halt::Enough))?)
    }

    /// The move that leaves `to`, or an input error that says why there is none.
    pub fn check_move(
        &self,
        from: &Position,
        to: &[Position],
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        if let Some(parts) = self.rules.check_move(from, to)? {
            return Ok(parts);
        }
        let (wanted, mut found) = (sorted(to), None);
        let mut steps = budget.steps(Steps::PLAIN);
        each_option(self.rules(), from, budget, |parts| {
            steps.take()?;
            if parts.len() == wanted.len() && sorted(parts) == wanted {
                found = Some(parts.to_vec());
                return Err(Halt::Enough);
            }
            Ok(())
        })?;
        found.ok_or_else(|| {
            let (from, to) = (self.show(from), self.show_parts(to));
            Error::input(format!("no move leads from {from} to {to}. {}", self.rules.rules()))
        })
    }

    /// The value at one cell of a table, or `None` if those numbers are no position.
    pub fn value_at(&self, coordinates: &[IBig], budget: &Budget) -> Result<Option<Nimber>> {
        self.rules.at(coordinates)?.map(|parts| self.value_of_parts(&parts, budget)).transpose()
    }
}
