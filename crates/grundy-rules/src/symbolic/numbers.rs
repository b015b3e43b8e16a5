//! Between values and linear integers.

use super::{Attempt, Executor, Linear, Stop, require};
use crate::runtime::{Arith, Kind, Value};

/// How deep the values that are looked into may nest.
pub const MOST_DEPTH: u32 = 20;

impl Executor<'_> {
    /// A value that is an integer, known or not.
    pub(super) fn linear(&self, value: Value) -> Attempt<Linear> {
        match (value.kind(), value.small()) {
            (_, Some(small)) => Ok(i128::from(small).into()),
            (Kind::Symbol, _) => Ok(self.symbols[value.payload()]),
            (Kind::Big, _) => {
                let int = i128::try_from(self.machine.heap.big(value)?);
                Linear::default().plus(int.map_err(|_| Stop::Unknown)?)
            }
            _ => Err(Stop::Unknown),
        }
    }

    /// A plain integer if `number` is constant in the region, and else a symbol.
    pub(super) fn number(&mut self, number: Linear) -> Attempt<Value> {
        if let Some(constant) = self.region.as_constant(number) {
            return Ok(self.heap().integer(&constant.into())?);
        }
        self.symbols.push(number);
        Ok(Value::tagged(Kind::Symbol, self.symbols.len() - 1))
    }

    /// The result, where an operand is a symbol and the result is linear.
    pub(super) fn arithmetic(&mut self, op: Arith, operands: [Value; 2]) -> Attempt<Option<Value>> {
        if !operands.iter().any(|operand| operand.is(Kind::Symbol)) {
            return Ok(None);
        }
        let [Ok(left), Ok(right)] = operands.map(|operand| self.linear(operand)) else {
            return Ok(None);
        };
        let region = &mut self.region;
        let power =
            |bits: i128| Some(bits).filter(|bits| (0..100).contains(bits)).map(|it| 1 << it);
        let result = match (op, region.as_constant(left)) {
            (Arith::Add, _) => left.plus(right),
            (Arith::Sub, _) => left.minus(right),
            (Arith::Mul, Some(factor)) => right.times(factor),
            _ => match (op, region.constant(right)?) {
                (Arith::Mul, factor) => left.times(factor),
                (Arith::FloorDiv, divisor) => region.quotient(left, divisor),
                (Arith::Mod, divisor) => left.plus_times(-divisor, region.quotient(left, divisor)?),
                (Arith::Shl, bits) if let Some(factor) = power(bits) => left.times(factor),
                (Arith::Shr, bits) if let Some(divisor) = power(bits) => {
                    region.quotient(left, divisor)
                }
                (Arith::And, mask @ (1 | 3 | 7)) => {
                    left.plus_times(-mask - 1, region.quotient(left, mask + 1)?)
                }
                (Arith::Xor, -1) => left.times(-1)?.minus(1),
                _ => return Ok(None),
            },
        };
        self.number(result?).map(Some)
    }

    /// Shrinks the region until `value` and all that it holds are known, so that the runtime may
    /// look at it. The region never grows again, so objects can be changed to match.
    pub(super) fn settle(&mut self, value: Value) -> Attempt<Value> {
        self.settle_at(value, 0)
    }

    fn settle_at(&mut self, value: Value, depth: u32) -> Attempt<Value> {
        if value.is(Kind::Symbol) {
            let constant = self.region.constant(self.linear(value)?)?;
            return self.number(constant.into());
        }
        // Only the interpreter looks into a function, a cell or a generator.
        let is_closed = matches!(value.kind(), Kind::Function | Kind::Cell | Kind::Generator);
        if !self.is_new(value) || value.kind() <= Kind::Str || is_closed {
            return Ok(value);
        }
        require(depth < MOST_DEPTH)?;
        self.flush(value)?;
        let heap = self.heap();
        let words = if value.is(Kind::List) { heap.span(value) } else { heap.extent(value) };
        self.spend(4 * words.len())?;
        for at in words {
            let word = self.settle_at(self.machine.heap.words[at], depth + 1)?;
            require(word.is_int() || !value.is(Kind::Range))?;
            self.heap().words[at] = word;
        }
        Ok(value)
    }

    /// Whether `value` is made of integers, strings and tuples, so that a copy is as good.
    pub(super) fn is_plain_data(&self, value: Value, depth: u32) -> bool {
        let heap = &self.machine.heap;
        match value.kind() {
            Kind::Tuple | Kind::Split if self.is_new(value) => {
                depth < MOST_DEPTH
                    && !self.tails.contains_key(&value.payload())
                    && heap.charge(4 * heap.fields(value).len()).is_ok()
                    && heap.fields(value).iter().all(|&item| self.is_plain_data(item, depth + 1))
            }
            kind => kind <= Kind::Str || !self.is_new(value),
        }
    }

    /// A copy of plain data, with `by` in place of `variable`.
    pub(super) fn substituted(
        &mut self,
        value: Value,
        variable: usize,
        by: Linear,
    ) -> Attempt<Value> {
        match value.kind() {
            Kind::Symbol => self.number(self.linear(value)?.substituted(variable, by)?),
            kind @ (Kind::Tuple | Kind::Split) if self.is_new(value) => {
                let items = self.heap().fields(value).to_vec().into_iter();
                let items = items.map(|item| self.substituted(item, variable, by));
                let items: Vec<Value> = items.collect::<Attempt<_>>()?;
                Ok(self.heap().object(kind, &items)?)
            }
            _ => Ok(value),
        }
    }
}
