//! Answers every question about one named game: by its shortcuts, or else by the definition.

use std::cell::RefCell;
use std::rc::Rc;

use crate::moves::sorted;
use crate::prelude::*;
use crate::{
    DEFAULT_STEPS, Halt, Proofs, Ruleset, SeenOptions, Shortcuts, Solved, Solver, TakeAndBreak,
    Wanted, each_option,
};

/// A game, with what has been found out about it.
pub struct AnyGame {
    rules: Rc<dyn Ruleset>,
    plain: RefCell<Solver<Plain>>,
    proofs: Option<Box<dyn Proofs>>,
}

/// A ruleset without its shortcuts.
struct Plain(Rc<dyn Ruleset>);

impl Game for Plain {
    type Position = Position;

    fn for_each_option(&self, from: &Position, budget: &Budget, visit: &mut Visit) -> Flow {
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

impl AnyGame {
    pub fn new(rules: impl Ruleset) -> Rc<Self> {
        Self::shared(Rc::new(rules))
    }

    pub fn boxed(rules: Box<dyn Ruleset>) -> Rc<Self> {
        Self::shared(rules.into())
    }

    pub fn shared(rules: Rc<dyn Ruleset>) -> Rc<Self> {
        Self::with_proofs(rules, None)
    }

    /// A game that turns to `proofs` where search does not reach.
    pub fn with_proofs(rules: Rc<dyn Ruleset>, proofs: Option<Box<dyn Proofs>>) -> Rc<Self> {
        let plain = RefCell::new(Solver::new(Plain(Rc::clone(&rules))));
        Rc::new(Self { rules, plain, proofs })
    }

    /// The same game, answered by search alone.
    pub fn without_proofs(self: Rc<Self>) -> Rc<Self> {
        if self.proofs.is_some() { Self::shared(Rc::clone(&self.rules)) } else { self }
    }

    pub fn rules(&self) -> &dyn Ruleset {
        &*self.rules
    }

    /// The known game that the rules are proved to be, if any, and else the rules themselves.
    fn known(&self, at: Option<&Position>, budget: &Budget) -> Result<&dyn Shortcuts> {
        Ok(self.rules.equivalent(at, budget)?.unwrap_or(&*self.rules))
    }

    /// Puts a question to that known game, and what it leaves open to the rules themselves.
    /// These two and `searched` are the one place where a game hands over to another.
    fn shortcut<T>(
        &self,
        at: Option<&Position>,
        budget: &Budget,
        ask: impl Fn(&dyn Shortcuts) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        match self.rules.equivalent(at, budget)?.map(&ask).transpose()?.flatten() {
            None => ask(&*self.rules),
            answer => Ok(answer),
        }
    }

    /// The answer of `search`, or of a proof where that does not reach.
    pub fn searched<T>(
        &self,
        (at, wanted): (&Position, Wanted),
        budget: &Budget,
        search: impl Fn() -> Result<T>,
        ask: impl Fn(&dyn Shortcuts) -> Result<Option<T>>,
    ) -> Result<T> {
        let Some(proofs) = &self.proofs else { return search() };
        let mut answer = None;
        let keep = &mut || search().map(|found| answer = Some(found));
        if let Some(solved) = proofs.instead(at, wanted, budget, keep)? {
            answer = ask(&*solved)?;
        }
        answer.map_or_else(search, Ok)
    }

    /// A shortcut, or else the definition; or a proof where those do not reach.
    fn answer<T>(
        &self,
        question: (&Position, Wanted),
        budget: &Budget,
        ask: impl Fn(&dyn Shortcuts) -> Result<Option<T>>,
        plain: impl Fn() -> Result<T>,
    ) -> Result<T> {
        let search = || self.shortcut(Some(question.0), budget, &ask)?.map_or_else(&plain, Ok);
        self.searched(question, budget, search, &ask)
    }

    /// The proof that answers at this position, if one has been needed.
    pub fn proof(&self, at: &Position) -> Option<Rc<dyn Solved>> {
        self.proofs.as_ref()?.used(at)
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
        self.shown_label(from, to).or_else(|| self.rules.describe(from, to)).unwrap_or_else(plain)
    }

    /// A move's label, safe to print.
    pub(crate) fn shown_label(&self, from: &Position, to: &[Position]) -> Option<String> {
        Some(text::printable(&self.rules.move_label(from, to).ok()??).into_owned())
    }

    pub fn value(&self, position: &Position, budget: &Budget) -> Result<Nimber> {
        let own = |game: &dyn Shortcuts| game.value(position, budget);
        self.answer((position, Wanted::Value), budget, own, || self.plain_value(position, budget))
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
        match self.quickly_has_value(position, value, budget)? {
            Some(answer) => Ok(answer),
            None => Ok(self.value(position, budget)? == *value),
        }
    }

    /// The same, if the game can tell without finding the value.
    pub fn quickly_has_value(
        &self,
        position: &Position,
        value: &Nimber,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let own =
            |game: &dyn Shortcuts| game.has_value(position, value, budget).map(|it| it.map(Some));
        self.answer((position, needed_for(value)), budget, own, || Ok(None))
    }

    /// The moves to a position of value `target`: at most `limit`, and their count.
    pub fn moves_to(
        &self,
        from: &Position,
        target: &Nimber,
        limit: usize,
        budget: &Budget,
    ) -> Result<Moves> {
        let own =
            |game: &dyn Shortcuts| game.moves_to(from, Target { value: target, limit }, budget);
        let leads_there = |parts: &[Position]| match parts {
            [part] => self.has_value(part, target, budget),
            _ => Ok(self.value_of_parts(parts, budget)? == *target),
        };
        let walk = || self.moves_where(from, limit, budget, leads_there);
        self.answer((from, needed_for(target)), budget, own, walk)
    }

    /// The distinct moves that pass `test`, by walking the options.
    pub fn moves_where(
        &self,
        from: &Position,
        limit: usize,
        budget: &Budget,
        test: impl FnMut(&[Position]) -> Result<bool>,
    ) -> Result<Moves> {
        Moves::passing(self.rules(), from, limit, budget.steps(DEFAULT_STEPS), test)
    }

    /// The first `limit` distinct options, and whether those are all. A limit that is reached
    /// after some were found only makes them fewer.
    pub fn options(
        &self,
        from: &Position,
        limit: usize,
        budget: &Budget,
    ) -> Result<(Vec<Vec<Position>>, bool)> {
        let (mut options, mut seen) = (Vec::new(), SeenOptions::new(budget)?);
        let mut steps = budget.steps(DEFAULT_STEPS);
        let all = each_option(self.rules(), from, budget, |parts| {
            steps.take()?;
            if seen.is_new(parts, true)? {
                if options.len() == limit {
                    return Err(Halt::Enough);
                }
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

    /// The first option that passes `test`.
    pub fn find_option(
        &self,
        from: &Position,
        steps: &mut Meter,
        test: impl Fn(&[Position]) -> Result<bool>,
    ) -> Result<Option<Vec<Position>>> {
        let mut found = None;
        each_option(self.rules(), from, steps.budget, |parts| {
            steps.take()?;
            found = test(parts)?.then(|| parts.to_vec());
            if found.is_some() { Err(Halt::Enough) } else { Ok(()) }
        })?;
        Ok(found)
    }

    /// The move that leaves `to`, or an input error that says why there is none.
    pub fn check_move(
        &self,
        from: &Position,
        to: &[Position],
        budget: &Budget,
    ) -> Result<Vec<Position>> {
        let wanted = sorted(to);
        let fits = |parts: &[Position]| Ok(parts.len() == wanted.len() && sorted(parts) == wanted);
        let walk = || {
            self.find_option(from, &mut budget.steps(DEFAULT_STEPS), fits)?.ok_or_else(|| {
                let (from, to) = (self.show(from), self.show_parts(to));
                Error::input(format!("no move leads from {from} to {to}. {}", self.rules.rules()))
            })
        };
        self.answer((from, Wanted::Outcome), budget, |game| game.check_move(from, to), walk)
    }

    /// The period, if this is a game on one heap.
    pub fn period(&self, budget: &Budget) -> Result<Option<PeriodSearch>> {
        self.shortcut(None, budget, |game| game.period(budget))
    }

    /// The game as the periodicity theorem sees it, if that applies.
    pub fn take_and_break(&self, budget: &Budget) -> Result<Option<&dyn TakeAndBreak>> {
        Ok(self.known(None, budget)?.take_and_break())
    }

    /// The narrowest family that the rules are known to belong to.
    pub fn family(&self, budget: &Budget) -> Result<Family> {
        Ok(self.known(None, budget)?.family())
    }

    /// A few short lines on what answers this position.
    pub fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        match self.proof(position) {
            Some(solved) => solved.explain(position, budget),
            None => self.known(None, budget)?.explain(position, budget),
        }
    }

    /// Tells the game of a table's last cell.
    pub fn expect_table(&self, last: &[i64], budget: &Budget) -> Result<()> {
        let at = Position::from_ints(last.iter().copied());
        self.known(Some(&at), budget)?.expect_table(last, budget)
    }

    /// The values of the `count` cells `prefix + [first + i]`, if there is a fast way to them.
    pub fn values_along(
        &self,
        prefix: &[i64],
        first: i64,
        count: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<u64>>> {
        let end =
            Position::from_ints(prefix.iter().copied().chain([first.saturating_add(count as i64)]));
        let values =
            |game: &dyn Shortcuts| game.values_along(Line { prefix, first, count }, budget);
        // The known game has values in the gaps that constraints leave.
        if self.rules.constraints().is_some()
            && self.rules.equivalent(Some(&end), budget)?.is_some()
        {
            for heap in (first..=i64::MAX).take(count) {
                if self.rules.at(&[heap.into()], budget)?.is_none() {
                    return Ok(None);
                }
            }
        }
        let search = || self.shortcut(Some(&end), budget, values);
        let last = || {
            prefix
                .iter()
                .chain([&(first + (count as i64 - 1))])
                .map(|&x| x.into())
                .collect::<Vec<_>>()
        };
        // A proof is of states, and a cell is as a user types it. So it leaves them to `value`.
        let parts = self.proofs.as_ref().and_then(|_| self.rules.at(&last(), budget).ok()?);
        match parts.into_iter().flatten().max() {
            Some(state) => {
                self.searched((&state, Wanted::Value), budget, search, |_| Ok(Some(None)))
            }
            None => search(),
        }
    }
}

/// What it takes to tell whether a position has this value.
fn needed_for(value: &Nimber) -> Wanted {
    if value.is_zero() { Wanted::Outcome } else { Wanted::Value }
}
