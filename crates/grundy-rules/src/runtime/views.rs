//! The keys, values and items of a dict, of which the keys and the items act as sets.

use std::cmp::Ordering;

use super::library::{Builtin, builtin};
use super::{Arith, Class, Heap, Kind, Res, Value, uncovered};

const DICT: usize = 0;
const WHICH: usize = 1;
const NAMES: [&str; 3] = ["keys", "values", "items"];

impl Heap {
    fn view(&mut self, dict: Value, which: usize) -> Res {
        self.object(Kind::View, &[dict.of(Kind::Dict)?, Value::count(which)])
    }

    pub(super) fn view_name(&self, view: Value) -> &'static str {
        NAMES[self.get_count(view, WHICH)]
    }

    /// The key (0), the value (1) or the item (2) of an entry.
    pub(super) fn half(&mut self, entry: [Value; 2], which: usize) -> Res {
        entry.get(which).map_or_else(|| self.object(Kind::Tuple, &entry), |&half| Ok(half))
    }

    /// A tuple of that of each entry.
    pub(super) fn view_items(&mut self, dict: Value, which: usize) -> Res {
        let entries = self.pairs(dict)?.into_iter();
        let items: Vec<Value> = entries.map(|entry| self.half(entry, which)).collect::<Res<_>>()?;
        self.object(Kind::Tuple, &items)
    }

    pub(super) fn is_set_like(&self, value: Value) -> bool {
        value.is_set() || value.is(Kind::View) && self.view_name(value) != "values"
    }

    /// Whether a set, or a view that is like one, has `wanted`.
    pub(super) fn holds(&self, whole: Value, wanted: Value) -> Res<bool> {
        if whole.is_set() {
            return self.has_member(whole, wanted);
        }
        let dict = self.get(whole, DICT);
        match (self.view_name(whole), wanted.is(Kind::Tuple).then(|| self.items(wanted))) {
            ("keys", _) => Ok(self.find(dict, wanted)?.is_some()),
            (_, Some(&[key, value])) => self.has_entry(dict, [key, value]),
            _ => Ok(false),
        }
    }

    fn has_entry(&self, dict: Value, [key, value]: [Value; 2]) -> Res<bool> {
        self.find(dict, key)?.map_or(Ok(false), |own| self.equal(own, value))
    }

    /// The order of two sets or views by inclusion.
    pub(super) fn inclusion(&self, a: Value, b: Value) -> Res<Option<Ordering>> {
        let order = self.size(a).cmp(&self.size(b));
        let (small, large) = if order.is_le() { (a, b) } else { (b, a) };
        let is_items = |view: Value| view.is(Kind::View) && self.view_name(view) == "items";
        let is_within = if small.is_set() {
            self.members(small).try_fold(true, |all, item| Ok(all && self.holds(large, item)?))
        } else if is_items(small) && !is_items(large) {
            return uncovered("this comparison of a dict's items", "wrap them in `set(...)`");
        } else {
            self.entries(self.get(small, DICT)).try_fold(true, |all, entry| match is_items(small) {
                true => Ok(all && self.has_entry(self.get(large, DICT), entry)?),
                false => Ok::<_, Box<_>>(all && self.holds(large, entry[0])?),
            })
        };
        Ok(is_within?.then_some(order))
    }

    /// `a op b`, of which one is a view and the other anything iterable. The result is built as
    /// CPython builds it, so that it has the same order.
    pub(super) fn view_arith(&mut self, op: Arith, a: Value, b: Value) -> Res {
        let is_view = |value: Value| value.is(Kind::View) && self.is_set_like(value);
        if op == Arith::And {
            let (mut view, mut other) = if is_view(a) { (a, b) } else { (b, a) };
            if other.is(Kind::Set) && self.size(view) <= self.size(other) {
                return self.set_arith(op, other, view);
            }
            if is_view(other) && self.size(other) > self.size(view) {
                (view, other) = (other, view);
            }
            return self.sift(Kind::Set, other, view, true);
        }
        let is = |value: Value, name| is_view(value) && self.view_name(value) == name;
        if op == Arith::Xor && is(a, "items") && is(b, "items") {
            return uncovered("`^` on the items of two dicts", "wrap them in `set(...)`");
        }
        let is_dict = is(a, "keys") && self.class(self.get(a, DICT)) == Class::Plain;
        let result = self.new_set(Kind::Set, &[if is_dict { self.get(a, DICT) } else { a }])?;
        self.set_update(op, result, b).map(|()| result)
    }
}

pub static BUILTINS: &[Builtin] = &[
    builtin("method_keys", 1, 1, |h, a| h.view(a[0], 0)),
    builtin("method_values", 1, 1, |h, a| h.view(a[0], 1)),
    builtin("method_items", 1, 1, |h, a| h.view(a[0], 2)),
];
