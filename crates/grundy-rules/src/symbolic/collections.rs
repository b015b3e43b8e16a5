//! Collections whose length or order is unknown.
//!
//! Such a collection is an object of the heap and a tail: what has been added to it since. The
//! tail goes into the object whenever it can be written out.

use super::linear::RUN;
use super::{Attempt, Executor, Linear, require};
use crate::code::{Pc, Reg};
use crate::machine::Place;
use crate::runtime::{BuiltinId, Kind, Value};

/// A run of constant length is written out up to this length.
const LONGEST_WRITTEN: i128 = 2000;

/// Some values; or with `last`, those values for each `RUN` from 0 to that.
#[derive(Clone)]
pub struct Item {
    pub values: Vec<Value>,
    pub last: Option<Linear>,
}

#[derive(Clone, Default)]
pub struct Tail {
    pub items: Vec<Item>,
    /// Whether only the members are known, and not their order or how often each comes.
    pub is_unordered: bool,
}

impl Tail {
    pub fn of(values: impl IntoIterator<Item = Value>) -> Self {
        let items = values.into_iter().map(|value| Item { values: vec![value], last: None });
        Self { items: items.collect(), is_unordered: false }
    }

    /// The same members, with one value to an item.
    pub fn singly(self) -> Self {
        let is_mixed = |item: &Item| item.last.is_some() && item.values.len() > 1;
        let is_unordered = self.is_unordered || self.items.iter().any(is_mixed);
        let apart = |Item { values, last }| {
            values.into_iter().map(move |value| Item { values: vec![value], last })
        };
        Self { items: self.items.into_iter().flat_map(apart).collect(), is_unordered }
    }
}

impl Executor<'_> {
    /// Whether the runtime could not read `value`, even if it left its items alone.
    pub(super) fn is_abstract(&mut self, value: Value) -> Attempt<bool> {
        if !self.is_new(value) {
            return Ok(false);
        }
        self.note_read(value);
        if value.is(Kind::Range) {
            return Ok(!self.heap().fields(value).iter().all(|field| field.is_int()));
        }
        let Some(tail) = self.tails.get(&value.payload()) else { return Ok(false) };
        self.spend(tail.items.len())?;
        let is_known = |item: &Item| {
            let last = self.region.as_constant(item.last.unwrap_or_default());
            last.is_some_and(|last| last < LONGEST_WRITTEN)
                && (value.is(Kind::List) || item.values.iter().all(|&it| self.is_constant(it)))
        };
        if tail.is_unordered || value.is(Kind::Tuple) || !tail.items.iter().all(is_known) {
            return Ok(true);
        }
        self.flush(value).map(|()| false)
    }

    /// Whether a value of an item depends on nothing but `RUN`.
    fn is_constant(&self, value: Value) -> bool {
        match (value.kind(), self.linear(value)) {
            (_, Ok(number)) => self.region.as_constant(number.with(RUN, 0)).is_some(),
            (Kind::Tuple | Kind::Split, _) if self.is_plain_data(value, 0) => {
                self.machine.heap.fields(value).iter().all(|&item| self.is_constant(item))
            }
            (kind, _) => kind <= Kind::Str || !self.is_new(value),
        }
    }

    /// Writes out the tail of `value`, and shrinks the region as far as that takes.
    pub(super) fn flush(&mut self, value: Value) -> Attempt<()> {
        self.note_read(value);
        let tail = value.is_object().then(|| self.tails.remove(&value.payload())).flatten();
        let Some(tail) = tail else { return Ok(()) };
        require(!tail.is_unordered && !value.is(Kind::Tuple))?;
        let put = BuiltinId::named("_put").get().run;
        // A frozenset is filled as the set that it is in all but name.
        let target = if value.is_set() { Value::tagged(Kind::Set, value.payload()) } else { value };
        for Item { values, last } in tail.items {
            for turn in 0..=self.region.constant(last.unwrap_or_default())? {
                for &item in &values {
                    self.spend(20)?;
                    let item = if last.is_some() {
                        self.substituted(item, RUN, turn.into())?
                    } else {
                        item
                    };
                    let item = if value.is_set() { self.settle(item)? } else { item };
                    put(self.heap(), &[target, item])?;
                }
            }
        }
        Ok(())
    }

    /// All that a loop over `value` sees, which is no iterator.
    pub(super) fn members(&mut self, value: Value) -> Attempt<Tail> {
        let is_abstract = self.is_abstract(value)?;
        if value.is(Kind::Range) {
            let [first, step, length] = [0, 1, 2].map(|field| self.machine.heap.get(value, field));
            let (first, step) = (self.linear(first)?, self.linear(step)?.origin());
            let last = self.linear(length)?.minus(1)?;
            let values = vec![self.number(first.plus_times(step, Linear::variable(RUN))?)?];
            let run = self.region.at_most(0, last)?.then_some(Item { values, last: Some(last) });
            return Ok(Tail { items: run.into_iter().collect(), is_unordered: false });
        }
        let items = self.heap().sequence(value)?;
        let mut all = Tail::of(self.heap().items(items).iter().copied());
        if is_abstract {
            let tail = &self.tails[&value.payload()];
            all.items.extend_from_slice(&tail.items);
            all.is_unordered = tail.is_unordered || value.is_set();
        }
        self.spend(20 * all.items.len())?;
        Ok(all)
    }

    /// A new list, tuple, set or frozenset.
    pub(super) fn collection(&mut self, kind: Kind, tail: Tail) -> Attempt<Value> {
        let new = match kind {
            Kind::Set | Kind::FrozenSet => self.heap().new_set(kind, &[])?,
            _ => self.heap().build(kind, &[])?,
        };
        if !tail.items.is_empty() {
            self.tails.insert(new.payload(), tail);
        }
        Ok(new)
    }

    /// Adds to a list or a set.
    pub(super) fn grow(&mut self, target: Value, more: Tail) -> Attempt<()> {
        require(self.is_new(target) && !self.fixed.contains(&target.payload()))?;
        let mut values = more.items.iter().flat_map(|item| &item.values);
        // Anything else might not be hashable.
        require(target.is(Kind::List) || values.all(|&value| self.is_hashable(value)))?;
        if !more.items.is_empty() {
            let tail = self.tails.entry(target.payload()).or_default();
            let before = tail.items.len();
            tail.items.extend(more.items);
            tail.is_unordered |= more.is_unordered;
            self.note_growth(target, before);
        }
        Ok(())
    }

    pub(super) fn is_hashable(&self, value: Value) -> bool {
        let heap = &self.machine.heap;
        match value.kind() {
            _ if value.is_object() && !self.is_new(value) => heap.hash(value, 0).is_ok(),
            Kind::Tuple | Kind::Split => {
                self.is_plain_data(value, 0)
                    && heap.fields(value).iter().all(|&it| self.is_hashable(it))
            }
            kind => kind <= Kind::Str,
        }
    }

    pub(super) fn truth(&mut self, value: Value) -> Attempt<bool> {
        match value.kind() {
            Kind::Symbol => Ok(!self.region.equal(self.linear(value)?, 0)?),
            Kind::Range => self.truth(self.machine.heap.get(value, 2)),
            Kind::View => self.truth(self.machine.heap.get(value, 0)),
            _ => Ok(self.is_abstract(value)? || self.heap().truth(value)),
        }
    }

    /// The instruction `Next`.
    pub(super) fn next(&mut self, dst: Reg, regs: [Reg; 2], done: Pc, place: Place) -> Attempt<()> {
        let [source, index] = regs.map(|reg| self.get(reg));
        if source.is_iterator() {
            require(self.is_new(source))?;
            if source.is(Kind::Iterator) {
                self.note_write(source)?;
                self.flush(self.machine.heap.get(source, 0))?;
            }
            // The index only counts the items.
            *self.machine.register(regs[1]) = Value::int(0);
            return self.step();
        }
        let is_counted = source.is(Kind::Range) && index.is(Kind::Symbol);
        if !self.is_abstract(source)? && !is_counted {
            let index = self.settle(index)?;
            require(index.is_int())?;
            *self.machine.register(regs[1]) = index;
            return self.step();
        }
        let (members, index) = (self.members(source)?.singly(), self.linear(index)?);
        let mut rest = index;
        for Item { values, last } in members.items {
            self.spend(20)?;
            if self.region.at_most(rest, last.unwrap_or_default())? {
                if members.is_unordered {
                    self.note_unordered(place, regs[1], index)?;
                }
                let item = match last {
                    Some(_) => self.substituted(values[0], RUN, rest)?,
                    None => values[0],
                };
                *self.machine.register(regs[1]) = self.number(index.plus(1)?)?;
                return self.finish(dst, item);
            }
            rest = rest.minus(last.unwrap_or_default().plus(1)?)?;
        }
        if members.is_unordered {
            self.end_unordered(place)?;
        }
        self.machine.go_to(done as usize);
        Ok(())
    }
}
