//! Sets and frozensets. They probe and grow as CPython's do, because rules can see the order
//! of a set: `list(s)[0]`, `s.pop()`.

use super::library::{ANY, Builtin, builtin, changing};
use super::{Arith, Class, Heap, Kind, Res, Value, expected, fail};

const USED: usize = 0;
/// The slots that are in use or were.
const FILL: usize = 1;
const SLOTS: usize = 2;
/// Where `pop` looks first.
const FINGER: usize = 3;
const DELETED: Value = Value::tagged(Kind::Unbound, 1);

impl Heap {
    fn slots(&self, set: Value) -> &[Value] {
        self.fields(self.get(set, SLOTS))
    }

    pub fn members(&self, set: Value) -> impl Iterator<Item = Value> {
        self.slots(set).iter().copied().filter(|slot| !slot.is(Kind::Unbound))
    }

    /// The first member from the slot `place` on, and its slot.
    pub(super) fn member_from(&self, set: Value, place: usize) -> Res<Option<(usize, Value)>> {
        let slots = self.slots(set).get(place..).unwrap_or(&[]);
        let skipped = slots.iter().take_while(|slot| slot.is(Kind::Unbound)).count();
        self.charge(skipped / 2)?;
        Ok(slots.get(skipped).map(|&member| (place + skipped, member)))
    }

    /// The slot that holds `key`, or else the one where it belongs.
    #[inline]
    fn probe(&self, set: Value, key: Value) -> Res<Result<usize, usize>> {
        let (slots, mut perturb) = (self.slots(set), self.hash(key, 0)?);
        let mask = slots.len() - 1;
        let (mut first, mut free) = (perturb as usize & mask, None);
        loop {
            self.charge(4)?;
            let run = if first + 9 <= mask { 10 } else { 1 };
            for (index, &slot) in (first..).zip(&slots[first..first + run]) {
                match slot {
                    Value::UNBOUND => return Ok(Err(free.unwrap_or(index))),
                    DELETED => free = Some(index),
                    _ if slot == key || self.equal(slot, key)? => return Ok(Ok(index)),
                    _ => {}
                }
            }
            perturb >>= 5;
            first = (first * 5 + 1).wrapping_add(perturb as usize) & mask;
        }
    }

    pub(super) fn has_member(&self, set: Value, key: Value) -> Res<bool> {
        Ok(self.probe(set, hashable(key))?.is_ok())
    }

    /// Adds `key` without growing, and says whether that used up a slot.
    fn place_member(&mut self, set: Value, key: Value) -> Res<bool> {
        let Err(index) = self.probe(set, key)? else { return Ok(false) };
        let fresh = self.slots(set)[index] == Value::UNBOUND;
        self.set(self.get(set, SLOTS), index, key);
        self.adjust(set, USED, 1);
        self.adjust(set, FILL, fresh.into());
        Ok(fresh)
    }

    fn is_crowded(&self, set: Value, more: usize) -> bool {
        (self.get_count(set, FILL) + more) * 5 >= (self.slots(set).len() - 1) * 3
    }

    pub(super) fn add(&mut self, set: Value, key: Value) -> Res<()> {
        if self.place_member(set, key)? && self.is_crowded(set, 0) {
            self.refit(set)
        } else {
            Ok(())
        }
    }

    fn refit(&mut self, set: Value) -> Res<()> {
        let used = self.get_count(set, USED);
        self.resize(set, used * if used > 50_000 { 2 } else { 4 })
    }

    fn resize(&mut self, set: Value, above: usize) -> Res<()> {
        let old = self.get(set, SLOTS);
        let new =
            self.filled(Kind::Tuple, (above + 1).next_power_of_two().max(8), Value::UNBOUND)?;
        self.fields_mut(set)[..3].copy_from_slice(&[Value::int(0), Value::int(0), new]);
        self.place_all(set, old)
    }

    fn place_all(&mut self, set: Value, slots: Value) -> Res<()> {
        for at in self.extent(slots) {
            if !self.words[at].is(Kind::Unbound) {
                self.place_member(set, self.words[at])?;
            }
        }
        Ok(())
    }

    pub(super) fn discard(&mut self, set: Value, key: Value) -> Res<bool> {
        let Ok(index) = self.probe(set, key)? else { return Ok(false) };
        self.set(self.get(set, SLOTS), index, DELETED);
        self.adjust(set, USED, -1);
        Ok(true)
    }

    pub(super) fn pop_member(&mut self, set: Value) -> Res {
        let (slots, finger) = (self.slots(set), self.get_count(set, FINGER));
        let mut order = (0..slots.len()).map(|offset| (finger + offset) % slots.len());
        let Some(index) = order.find(|&index| !slots[index].is(Kind::Unbound)) else {
            return fail("the set is empty, so nothing can be popped", "test it first");
        };
        let member = slots[index];
        self.charge(index.wrapping_sub(finger) % slots.len())?;
        self.set(set, FINGER, Value::count(index + 1));
        self.discard(set, member).map(|_| member)
    }

    /// Calls `visit` on each item of anything iterable.
    fn for_each(
        &mut self,
        source: Value,
        mut visit: impl FnMut(&mut Self, Value) -> Res<()>,
    ) -> Res<()> {
        let items = self.sequence(source)?;
        self.span(items).try_for_each(|at| visit(self, self.words[at]))
    }

    /// Whether CPython looks items up in `value`, and makes room for all of them at once.
    fn is_hashed(&self, value: Value) -> bool {
        value.is_set() || value.is(Kind::Dict) && self.class(value) == Class::Plain
    }

    pub(super) fn clear_set(&mut self, set: Value) -> Res<()> {
        let slots = self.filled(Kind::Tuple, 8, Value::UNBOUND)?;
        self.fields_mut(set)[..3].copy_from_slice(&[Value::int(0), Value::int(0), slots]);
        Ok(())
    }

    fn merge(&mut self, set: Value, other: Value) -> Res<()> {
        if self.is_hashed(other) {
            let more = self.get_count(other, USED);
            if set == other || more == 0 {
                return Ok(());
            }
            if self.is_crowded(set, more) {
                self.resize(set, (self.get_count(set, USED) + more) * 2)?;
            }
        }
        if !other.is_set() {
            return self.for_each(other, |heap, item| heap.add(set, item));
        }
        let (from, to) = (self.extent(self.get(other, SLOTS)), self.extent(self.get(set, SLOTS)));
        let (used, clean) = (self.get(other, USED), self.get(other, USED) == self.get(other, FILL));
        if self.get_count(set, FILL) == 0 && from.len() == to.len() && clean {
            self.words.copy_within(from, to.start);
            self.fields_mut(set)[..2].fill(used);
            return Ok(());
        }
        self.place_all(set, self.get(other, SLOTS))
    }

    /// Python's `set` and `frozenset`.
    pub fn new_set(&mut self, kind: Kind, arguments: &[Value]) -> Res {
        let slots = self.filled(Kind::Tuple, 8, Value::UNBOUND)?;
        let set = self.object(kind, &[Value::int(0), Value::int(0), slots, Value::int(0)])?;
        arguments.iter().try_for_each(|&source| self.merge(set, source))?;
        Ok(set)
    }

    fn as_set(&mut self, value: Value) -> Res {
        if value.is_set() { Ok(value) } else { self.new_set(Kind::Set, &[value]) }
    }

    /// The items of `source` that are in the set, dict or view `other`, or those that are not.
    pub(super) fn sift(&mut self, kind: Kind, source: Value, other: Value, inside: bool) -> Res {
        let result = self.new_set(kind, &[])?;
        self.for_each(source, |heap, item| {
            // CPython stops once it has them all, and so never hashes the rest.
            let is_full = inside
                && other.is_set()
                && heap.truth(result)
                && heap.size(result) == heap.size(other);
            let is_kept = !is_full && heap.is_among(other, item)? == inside;
            if is_kept { heap.add(result, item) } else { Ok(()) }
        })?;
        Ok(result)
    }

    /// Unlike `in`, this takes no set for a frozenset.
    fn is_among(&self, whole: Value, item: Value) -> Res<bool> {
        match whole.kind() {
            Kind::Dict => Ok(self.find(whole, item)?.is_some()),
            Kind::View => self.holds(whole, item),
            _ => Ok(self.probe(whole, item)?.is_ok()),
        }
    }

    /// Whether each item of `source` is in `set`, or each is not.
    fn are_all(&mut self, source: Value, set: Value, inside: bool) -> Res {
        let items = self.sequence(source)?;
        let passes = |all, &item| Ok(all && self.is_among(set, item)? == inside);
        self.items(items).iter().try_fold(true, passes).map(Value::bool)
    }

    /// `a op b`, where `b` is anything iterable.
    pub(super) fn set_arith(&mut self, op: Arith, a: Value, b: Value) -> Res {
        let (kind, sizes) = (a.kind(), (self.get_count(a, USED), self.size(b).unwrap_or(0)));
        let (first, second) = match op {
            Arith::And if a == b => return self.new_set(kind, &[a]),
            Arith::And if b.is_set() && sizes.1 > sizes.0 => return self.sift(kind, a, b, true),
            Arith::And => return self.sift(kind, b, a, true),
            Arith::Sub if self.is_hashed(b) && sizes.0 / 4 <= sizes.1 => {
                return self.sift(kind, a, b, false);
            }
            Arith::Xor => (b, a),
            _ => (a, b),
        };
        let result = self.new_set(kind, &[first])?;
        if op != Arith::Or || a != b {
            self.set_update(op, result, second)?;
        }
        Ok(result)
    }

    /// `set op= other`.
    pub(super) fn set_update(&mut self, op: Arith, set: Value, other: Value) -> Res<()> {
        match op {
            Arith::Or => self.merge(set, other),
            Arith::And => {
                let common = self.set_arith(op, set, other)?;
                self.replace_members(set, common);
                Ok(())
            }
            _ if set == other => self.clear_set(set),
            Arith::Sub => {
                self.for_each(other, |heap, item| heap.discard(set, item).map(drop))?;
                let deleted = self.get_count(set, FILL) - self.get_count(set, USED);
                if deleted > (self.slots(set).len() - 1) / 4 { self.refit(set) } else { Ok(()) }
            }
            _ => {
                let other = if self.is_hashed(other) { other } else { self.as_set(other)? };
                self.for_each(other, |heap, item| {
                    if heap.discard(set, item)? { Ok(()) } else { heap.add(set, item) }
                })
            }
        }
    }

    fn replace_members(&mut self, set: Value, other: Value) {
        let fields = self.extent(other);
        self.words.copy_within(fields.start..fields.start + FINGER, set.payload() + 1);
    }

    /// `union`, `intersection` or `difference`, of any number of others.
    fn combine(&mut self, op: Arith, a: &[Value]) -> Res {
        let set = any_set(a[0])?;
        let Some(&other) = a.get(1) else { return self.new_set(set.kind(), a) };
        let result = self.set_arith(op, set, other)?;
        for &other in a[2..].iter().filter(|&&other| op != Arith::Or || other != set) {
            self.set_update(op, result, other)?;
        }
        Ok(result)
    }

    pub(super) fn update_by(&mut self, op: Arith, a: &[Value]) -> Res {
        let set = a[0].of(Kind::Set)?;
        // An iterator makes the call start again, so it must be met before anything changes.
        if let Some(&lazy) = a.iter().find(|other| other.is_iterator()) {
            self.sequence(lazy)?;
        }
        if op == Arith::And {
            let common = self.combine(op, a)?;
            self.replace_members(set, common);
        } else {
            a[1..].iter().try_for_each(|&other| self.set_update(op, set, other))?;
        }
        Ok(Value::NONE)
    }
}

/// A set is looked for as the frozenset that is equal to it.
pub fn hashable(key: Value) -> Value {
    if key.is(Kind::Set) { Value::tagged(Kind::FrozenSet, key.payload()) } else { key }
}

fn any_set(value: Value) -> Res {
    if value.is_set() { Ok(value) } else { expected("a set", value) }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("set", 0, 1, |h, a| h.new_set(Kind::Set, a)),
    builtin("frozenset", 0, 1, |h, a| match a {
        [frozen] if frozen.is(Kind::FrozenSet) => Ok(*frozen),
        _ => h.new_set(Kind::FrozenSet, a),
    }),
    changing("method_add", 2, 2, |h, a| h.add(a[0].of(Kind::Set)?, a[1]).map(|()| Value::NONE)),
    changing("method_discard", 2, 2, |h, a| {
        h.discard(a[0].of(Kind::Set)?, hashable(a[1])).map(|_| Value::NONE)
    }),
    builtin("method_union", 1, ANY, |h, a| h.combine(Arith::Or, a)),
    builtin("method_intersection", 1, ANY, |h, a| h.combine(Arith::And, a)),
    builtin("method_difference", 1, ANY, |h, a| h.combine(Arith::Sub, a)),
    builtin("method_symmetric_difference", 2, 2, |h, a| h.combine(Arith::Xor, a)),
    changing("method_intersection_update", 1, ANY, |h, a| h.update_by(Arith::And, a)),
    changing("method_difference_update", 1, ANY, |h, a| h.update_by(Arith::Sub, a)),
    changing("method_symmetric_difference_update", 2, 2, |h, a| h.update_by(Arith::Xor, a)),
    builtin("method_issubset", 2, 2, |h, a| {
        let other = h.as_set(a[1])?;
        h.are_all(any_set(a[0])?, other, true)
    }),
    builtin("method_issuperset", 2, 2, |h, a| h.are_all(a[1], any_set(a[0])?, true)),
    builtin("method_isdisjoint", 2, 2, |h, a| match h.is_set_like(a[0]) {
        true if h.is_set_like(a[1]) && h.size(a[1]) > h.size(a[0]) && a[0].is(Kind::View) => {
            h.are_all(a[0], a[1], false)
        }
        true => h.are_all(a[1], a[0], false),
        false => expected("a set", a[0]),
    }),
];
