//! Builtins on unknown integers and on collections of them.

use grundy_core::Order;

use super::collections::{Item, Tail};
use super::linear::RUN;
use super::{Attempt, Executor, Linear, Stop, require};
use crate::code::{Inst, Reg};
use crate::runtime::{Arith, BuiltinId, Kind, Test, Value};

/// These look at the kinds of their arguments at most.
#[rustfmt::skip]
const BLIND: [&str; 11] = [
    "_tuple", "_list", "_cell", "_function", "_field", "_set_cell", "grundy_split", "isinstance",
    "type", "callable", "_is_iterator",
];
/// These move the items of lists and tuples, and do not look at them.
#[rustfmt::skip]
const SHALLOW: [&str; 18] = [
    "len", "list", "tuple", "iter", "reversed", "operator_getitem", "operator_setitem",
    "operator_add", "operator_mul", "method_pop", "method_copy", "method_reverse", "_slice",
    "_splice", "_unpack", "_split_of", "_iterable", "_match_length",
];
/// Given an iterator, these hand over to the prelude before they do anything.
const FEEDING: [&str; 4] = ["method_extend", "method_update", "operator_iadd", "operator_ior"];

fn is_sequence(value: Value) -> bool {
    matches!(value.kind(), Kind::List | Kind::Tuple | Kind::Split)
}

impl Executor<'_> {
    pub(super) fn call_builtin(
        &mut self,
        dst: Reg,
        builtin: BuiltinId,
        mut arguments: Vec<Value>,
    ) -> Attempt<()> {
        let (name, changes) = (builtin.get().name, builtin.get().changes);
        require(builtin.get().miscount(arguments.len()).is_none())?;
        if let Some(result) = self.builtin(builtin, &arguments)? {
            return self.finish(dst, result);
        }
        let is_fed = FEEDING.contains(&name)
            && matches!(arguments[..], [target, source] if target.is_object() && source.is_iterator());
        if !BLIND.contains(&name) && !is_fed {
            let is_shallow =
                SHALLOW.contains(&name) && arguments.iter().all(|it| !it.is(Kind::Dict));
            for (index, argument) in arguments.iter_mut().enumerate() {
                match argument.kind() {
                    _ if (name, index) == ("operator_setitem", 2) => {}
                    Kind::Iterator => {}
                    _ if is_shallow && is_sequence(*argument) => self.flush(*argument)?,
                    _ => *argument = self.settle(*argument)?,
                }
            }
        }
        if changes && !is_fed && arguments[0].kind() > Kind::Tuple {
            self.note_write(arguments[0])?;
        }
        let top = self.heap().top;
        self.machine.operands = arguments;
        let Some(result) = self.machine.begin_call(builtin.value(), &[])? else { return Ok(()) };
        if (result.is(Kind::Cell) || result.is(Kind::Generator)) && result.payload() >= top {
            self.holders.push(result);
        }
        self.finish(dst, result)
    }

    /// The result, where the runtime cannot find it and it needs no smaller region.
    fn builtin(&mut self, builtin: BuiltinId, arguments: &[Value]) -> Attempt<Option<Value>> {
        if let (Some(op), &[a, b]) = (Arith::of(builtin), arguments)
            && let Some(result) = self.arithmetic(op, [a, b])?
        {
            return Ok(Some(result));
        }
        let name = builtin.get().name;
        let is_number = |it: &Value| it.is(Kind::Symbol) || it.is_integer();
        if arguments.iter().all(is_number) && arguments.iter().any(|it| it.is(Kind::Symbol)) {
            return self.on_numbers(name, arguments);
        }
        let is_open = |value: Value| value.is(Kind::List) || value.is(Kind::Set);
        Ok(Some(match (name, arguments) {
            ("_delegate", &[same]) if !same.is(Kind::Generator) => same,
            ("_release", &[shared, own]) if shared == own => Value::NONE,
            ("method_append" | "method_add" | "_put", &[target, item])
                if is_open(target)
                    && (name == "_put" || target.is_set() == (name == "method_add")) =>
            {
                self.grow(target, Tail::of([item])).map(|()| Value::NONE)?
            }
            (_, [.., last]) if last.is_iterator() => return Ok(None),
            ("method_extend" | "operator_iadd", &[list, more]) if list.is(Kind::List) => {
                let more = self.members(more)?;
                self.grow(list, more)?;
                if name == "method_extend" { Value::NONE } else { list }
            }
            ("method_update" | "operator_ior", &[set, more])
                if set.is(Kind::Set) && (more.is_set() || name == "method_update") =>
            {
                // CPython adds the members of a set or a dict in a way of its own.
                let is_hashed = more.is_set() || more.is(Kind::Dict);
                if is_hashed && !self.is_abstract(more)? && !self.is_abstract(set)? {
                    return Ok(None);
                }
                let more = self.members(more)?;
                self.grow(set, Tail { is_unordered: more.is_unordered || is_hashed, ..more })?;
                if name == "method_update" { Value::NONE } else { set }
            }
            ("operator_add" | "operator_or_", &[a, b])
                if a.kind() == b.kind()
                    && (a.is(Kind::List) || a.is(Kind::Tuple) || a.is_set())
                    && a.is_set() == (name == "operator_or_")
                    && (self.is_abstract(a)? || self.is_abstract(b)?) =>
            {
                let (mut both, more) = (self.members(a)?, self.members(b)?);
                both.items.extend(more.items);
                both.is_unordered |= more.is_unordered || a.is_set();
                self.collection(a.kind(), both)?
            }
            ("operator_contains", &[whole, item]) if is_number(&item) && !whole.is_iterator() => {
                let is_known = !item.is(Kind::Symbol) && !self.is_new(whole);
                if is_known || whole.is(Kind::Str) {
                    return Ok(None);
                }
                Value::bool(self.contains(whole, item)?)
            }
            // Lowering sorts a list that it has just made where it is.
            ("_sort_by", &[list, _]) => return self.on_collection("sorted", list),
            ("bool", &[value]) => Value::bool(self.truth(value)?),
            (_, &[whole]) if self.is_new(whole) && whole.kind() > Kind::Str => {
                return self.on_collection(name, whole);
            }
            _ => return Ok(None),
        }))
    }

    fn on_numbers(&mut self, name: &str, arguments: &[Value]) -> Attempt<Option<Value>> {
        let numbers = arguments.iter().map(|&argument| self.linear(argument));
        let Ok(numbers) = numbers.collect::<Attempt<Vec<_>>>() else { return Ok(None) };
        let result = match (name, &numbers[..]) {
            ("operator_index" | "operator_pos" | "int", &[same]) => same,
            ("operator_neg", &[number]) => number.times(-1)?,
            ("abs", &[number]) => self.region.max(number, number.times(-1)?)?,
            ("bool", _) => return self.truth(arguments[0]).map(|truth| Some(Value::bool(truth))),
            ("min" | "max", [_, _, ..]) => return self.extreme(name, arguments).map(Some),
            ("range", &[end]) => return self.range([0.into(), end, 1.into()]).map(Some),
            ("range", &[first, end]) => return self.range([first, end, 1.into()]).map(Some),
            ("range", &[first, end, step]) => return self.range([first, end, step]).map(Some),
            ("divmod", &[number, divisor]) => {
                let divisor = self.region.constant(divisor)?;
                let quotient = self.region.quotient(number, divisor)?;
                let pair =
                    [self.number(quotient)?, self.number(number.plus_times(-divisor, quotient)?)?];
                return Ok(Some(self.heap().object(Kind::Tuple, &pair)?));
            }
            _ => return Ok(None),
        };
        self.number(result).map(Some)
    }

    fn extreme(&mut self, name: &str, values: &[Value]) -> Attempt<Value> {
        let (&first, others) = values.split_first().ok_or(Stop::Unknown)?;
        others.iter().try_fold(first, |best, &value| {
            let (a, b) = if name == "max" { (best, value) } else { (value, best) };
            Ok(if self.test(Test::Lt, a, b)? { value } else { best })
        })
    }

    /// A range whose fields may be symbols.
    fn range(&mut self, [first, end, step]: [Linear; 3]) -> Attempt<Value> {
        let step = self.region.constant(step)?;
        let length =
            self.region.quotient(end.minus(step.signum())?.minus(first)?, step)?.plus(1)?;
        let length = self.region.max(length, 0.into())?;
        let fields = [first, step.into(), length, end].map(|number| self.number(number));
        let fields: Vec<Value> = fields.into_iter().collect::<Attempt<_>>()?;
        Ok(self.heap().object(Kind::Range, &fields)?)
    }

    fn contains(&mut self, whole: Value, wanted: Value) -> Attempt<bool> {
        let number = self.linear(wanted)?;
        for Item { values, last } in self.members(whole)?.singly().items {
            let is_here = match last {
                None => self.test(Test::Eq, values[0], wanted)?,
                Some(last) => {
                    let run = self.linear(values[0])?;
                    let ((low, high), gap) = (run.span(last)?, run.coefficient(RUN).abs().max(1));
                    self.region.at_most(low, number)? && self.region.at_most(number, high)? && {
                        let steps = self.region.quotient(number.minus(low)?, gap)?;
                        self.region.equal(low.plus_times(gap, steps)?, number)?
                    }
                }
            };
            if is_here {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn on_collection(&mut self, name: &str, whole: Value) -> Attempt<Option<Value>> {
        let is_known = matches!(name, "len" | "list" | "tuple" | "reversed" | "_iterable");
        let is_read =
            is_known || matches!(name, "set" | "frozenset" | "sorted" | "min" | "max" | "sum");
        if !is_read || self.heap().size(whole).is_none() {
            return Ok(None);
        }
        let is_abstract = self.is_abstract(whole)?;
        let may_vary = |it: &Value| matches!(it.kind(), Kind::Symbol | Kind::Tuple | Kind::Split);
        let has_symbols =
            || is_sequence(whole) && self.machine.heap.items(whole).iter().any(may_vary);
        if !is_abstract && (is_known || !has_symbols()) {
            return Ok(None);
        }
        if name == "_iterable" && !whole.is_set() {
            return Ok(Some(whole));
        }
        let members = self.members(whole)?;
        let values = members.items.iter().flat_map(|item| item.values.iter().copied());
        let values: Vec<Value> = values.collect();
        let is_listed = members.items.iter().all(|item| item.last.is_none());
        let are_numbers = values.iter().all(|&value| self.linear(value).is_ok());
        Ok(Some(match name {
            "len" if !members.is_unordered => {
                let add = |length: Linear, Item { values, last }: &Item| {
                    length.plus_times(values.len() as i128, last.unwrap_or_default().plus(1)?)
                };
                self.number(members.items.iter().try_fold(0.into(), add)?)?
            }
            "list" => self.collection(Kind::List, members)?,
            "tuple" => self.collection(Kind::Tuple, members)?,
            "set" | "frozenset" if values.iter().all(|&value| self.is_hashable(value)) => {
                self.collection(if name == "set" { Kind::Set } else { Kind::FrozenSet }, members)?
            }
            "_iterable" => {
                self.fixed.insert(whole.payload());
                self.collection(Kind::Tuple, members)?
            }
            "reversed" if !whole.is_set() && self.is_read_at_once() => {
                self.fixed.insert(whole.payload());
                let backward = self.backward(members)?;
                self.collection(Kind::Tuple, backward)?
            }
            "min" | "max" if is_listed && are_numbers => self.extreme(name, &values)?,
            "sum" if is_listed && are_numbers && !members.is_unordered => {
                let add = |sum: Linear, &value| sum.plus(self.linear(value)?);
                self.number(values.iter().try_fold(0.into(), add)?)?
            }
            "sorted" if are_numbers => self.sorted(members, values, is_listed)?,
            _ => return Ok(None),
        }))
    }

    /// Whether the next instruction uses up the iterator that this one makes.
    fn is_read_at_once(&self) -> bool {
        let place = self.machine.place();
        match &self.program.functions[place.function].code[place.pc..] {
            [Inst::Apply { dst, .. }, Inst::Apply { builtin, args, .. }, ..] => {
                **args == [*dst] && matches!(builtin.get().name, "list" | "tuple" | "_iterable")
            }
            _ => false,
        }
    }

    fn backward(&mut self, mut members: Tail) -> Attempt<Tail> {
        members.items.reverse();
        for Item { values, last } in &mut members.items {
            values.reverse();
            for (value, last) in values.iter_mut().zip(last.iter().cycle()) {
                *value = self.substituted(*value, RUN, last.minus(Linear::variable(RUN))?)?;
            }
        }
        Ok(members)
    }

    /// The numbers `values`, which are those of `members`, in order if that can be told.
    fn sorted(&mut self, members: Tail, mut values: Vec<Value>, is_listed: bool) -> Attempt<Value> {
        let members = match values[..] {
            _ if members.is_unordered => members,
            [run] if self.linear(run)?.coefficient(RUN) < 0 => self.backward(members)?,
            [_] => members,
            _ if is_listed => {
                values.order_by_key(|&value| self.linear(value).map_or(0, Linear::origin));
                // A stable sort leaves equal ones as they are, and so they may not part.
                for pair in values.windows(2) {
                    let (a, b) = (self.linear(pair[0])?, self.linear(pair[1])?);
                    self.region.at_most(a.plus(i128::from(a.origin() < b.origin()))?, b)?;
                }
                Tail::of(values)
            }
            _ => Tail { is_unordered: true, ..members },
        };
        self.collection(Kind::List, members)
    }
}
