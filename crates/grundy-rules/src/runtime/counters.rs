//! `collections.Counter`, a dict in which a missing key counts 0.

use super::arithmetic::mismatch;
use super::library::{Builtin, builtin, changing};
use super::{Arith, Class, Heap, Kind, Res, Test, Value, expected};

impl Heap {
    pub(super) fn is_counter(&self, value: Value) -> bool {
        value.is(Kind::Dict) && self.class(value) == Class::Counter
    }

    fn counter(&self, value: Value) -> Res {
        if self.is_counter(value) { Ok(value) } else { expected("a Counter", value) }
    }

    fn count_of(&self, counter: Value, key: Value) -> Res {
        Ok(self.find(counter, key)?.unwrap_or(Value::int(0)))
    }

    /// Adds `count` to that of `key`, or subtracts it.
    pub(super) fn count_one(&mut self, counter: Value, [key, count]: [Value; 2], op: Arith) -> Res {
        let after = self.arith(op, self.count_of(counter, key)?, count)?;
        self.insert(counter, key, after).map(|()| Value::NONE)
    }

    /// The same for the counts in a dict, or for each item of anything else.
    pub(super) fn tally(&mut self, counter: Value, source: Value, op: Arith) -> Res {
        let counts = match source.kind() {
            Kind::None => Vec::new(),
            Kind::Dict if op == Arith::Add && !self.truth(counter) => {
                return self.absorb(counter, source).map(|()| Value::NONE);
            }
            Kind::Dict => self.pairs(source)?,
            _ => {
                let items = self.sequence(source)?;
                self.items(items).iter().map(|&item| [item, Value::int(1)]).collect()
            }
        };
        counts.into_iter().try_fold(Value::NONE, |_, entry| self.count_one(counter, entry, op))
    }

    /// Whether every count of `a` passes `test` against that of `b`.
    pub(super) fn counts_pass(&self, test: Test, a: Value, b: Value) -> Res<bool> {
        self.entries(a).chain(self.entries(b)).try_fold(true, |all, [key, _]| {
            Ok(all && self.test(test, self.count_of(a, key)?, self.count_of(b, key)?)?)
        })
    }

    /// `counter op= other`, which keeps only the positive counts.
    pub(super) fn counter_update(&mut self, op: Arith, counter: Value, other: Value) -> Res {
        if !other.is(Kind::Dict) || !matches!(op, Arith::Add | Arith::Sub | Arith::And | Arith::Or)
        {
            return mismatch(op, counter, other);
        }
        for [key, _] in self.pairs(if op == Arith::And { counter } else { other })? {
            let (own, count) = (self.count_of(counter, key)?, self.lookup(other, key)?);
            let (low, high) = if op == Arith::And { (count, own) } else { (own, count) };
            match op {
                Arith::Add | Arith::Sub => _ = self.count_one(counter, [key, count], op)?,
                _ if self.test(Test::Lt, low, high)? => self.insert(counter, key, count)?,
                _ => {}
            }
        }
        for [key, count] in self.pairs(counter)? {
            if !self.test(Test::Lt, Value::int(0), count)? {
                self.take(counter, key)?;
            }
        }
        Ok(counter)
    }

    /// `+counter` and `-counter`.
    pub(super) fn signed_counts(&mut self, op: Arith, counter: Value) -> Res {
        let empty = self.dict_like(counter, &[])?;
        self.counter_update(op, empty, counter)
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("collections_Counter", 0, 1, |h, a| {
        let counter = h.new_dict(Class::Counter, &[])?;
        a.iter().try_for_each(|&source| h.tally(counter, source, Arith::Add).map(drop))?;
        Ok(counter)
    }),
    builtin("_counter", 1, 1, |h, a| h.counter(a[0])),
    changing("method_subtract", 1, 2, |h, a| {
        h.tally(h.counter(a[0])?, a.get(1).copied().unwrap_or(Value::NONE), Arith::Sub)
    }),
];
