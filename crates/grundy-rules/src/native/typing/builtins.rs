//! The builtins that become a few machine instructions when their arguments' types are known.

use super::{IntOp, Interval, Op, Piece, Recipe, Src, Type, Typer};
use crate::code::Reg;
use crate::native::Seen;
use crate::runtime::{Arith, BuiltinId, Kind, Value};

impl Typer<'_> {
    pub(super) fn apply(&mut self, dst: Reg, builtin: BuiltinId, args: &[Reg]) -> Option<()> {
        let (name, is_usual) = (builtin.get().name, !self.seen().has(Seen::OTHER));
        let on_ints = is_usual && !self.seen().has(Seen::BOOLEAN);
        if on_ints && Type::seen(self.seen()).is_some_and(|result| result.is(Kind::Int)) {
            let done = self.apply_to_ints(dst, name, args)?;
            if done {
                return Some(());
            }
        }
        let first = args.first().map_or(Type::DEAD, |&first| self.ty(first));
        let known = args.get(1).and_then(|&second| self.ty(second).value()).and_then(Value::small);
        match (name, first.kind(), args, known) {
            ("len", Some(kind @ (Kind::Tuple | Kind::List | Kind::Str)), &[sequence], _) => {
                return self.compute(
                    dst,
                    IntOp::Length(kind, self.src(sequence)),
                    Interval::new(0, 1 << 56),
                );
            }
            (
                "operator_getitem",
                Some(kind @ (Kind::Tuple | Kind::List | Kind::Str)),
                &[sequence, index],
                _,
            ) if is_usual => {
                let (index, sequence) = (self.int(index)?, self.src(sequence));
                self.ops.extend((kind == Kind::Str).then_some(Op::ExpectAscii(sequence)));
                self.guess(dst, Op::Item { dst, kind, sequence, index });
            }
            ("operator_setitem", Some(Kind::List), &[list, index, value], _) if is_usual => {
                let index = self.int(index)?;
                self.ops.push(Op::SetItem { list: self.src(list), index, value: self.src(value) });
                self.set_constant(dst, Value::NONE);
            }
            // Lowering knows what these are applied to.
            ("_field", _, &[object, _], Some(field)) => {
                self.guess(dst, Op::Field(dst, self.src(object), field))
            }
            ("_set_cell", _, &[cell, value], _) => {
                self.ops.push(Op::SetCell(self.src(cell), self.src(value)));
                self.set_constant(dst, Value::NONE);
            }
            ("_unpack", Some(Kind::Tuple), &[tuple, _], Some(length)) => {
                self.ops.push(Op::ExpectLength(self.src(tuple), length));
                self.set(dst, tuple);
            }
            ("_iterable", Some(Kind::Str), &[text], _) if is_usual => {
                self.ops.push(Op::ExpectAscii(self.src(text)));
                self.set(dst, text);
            }
            (
                "_iterable",
                Some(Kind::Tuple | Kind::List | Kind::Range | Kind::Generator | Kind::Iterator),
                &[same],
                _,
            )
            | ("_coordinates", Some(Kind::Tuple | Kind::List), &[same], _)
            | ("_pool", Some(Kind::Tuple | Kind::Range), &[same], _)
            | ("tuple", Some(Kind::Tuple), &[same], _) => self.set(dst, same),
            _ => {
                let call = Op::Apply(dst, builtin, self.sources(args));
                match self.recipe(name, args) {
                    Some(recipe) => self.guess(dst, Op::Build(dst, recipe, Box::new(call))),
                    None => self.guess(dst, call),
                }
            }
        }
        Some(())
    }

    fn recipe(&self, name: &str, args: &[Reg]) -> Option<Recipe> {
        let whole = |reg: Reg| {
            let kind = self.ty(reg).kind()?;
            let piece = Piece { kind, source: self.src(reg), low: None, high: None };
            matches!(kind, Kind::Tuple | Kind::List | Kind::Str).then_some(piece)
        };
        let bound = |reg: Reg| match self.ty(reg).kind()? {
            Kind::Int => Some(Some((self.src(reg), self.ty(reg).ints))),
            Kind::None => Some(None),
            _ => None,
        };
        match (name, args) {
            ("_tuple", _) => Some(Recipe::Tuple(self.sources(args))),
            ("list" | "tuple", &[source]) => {
                let kind = if name == "list" { Kind::List } else { Kind::Tuple };
                let piece = whole(source).filter(|piece| piece.kind != Kind::Str)?;
                Some(Recipe::Join(kind, vec![piece]))
            }
            ("_splice", &[first, ..]) => {
                let kind = whole(first)?.kind;
                let piece = |&[source, low, high]: &[Reg; 3]| {
                    let piece = whole(source).filter(|piece| piece.kind == kind)?;
                    if self.ty(low).is(Kind::Unbound) {
                        return Some(piece);
                    }
                    Some(Piece { low: bound(low)?, high: bound(high)?, ..piece })
                };
                let pieces = args.as_chunks().0.iter().map(piece).collect::<Option<_>>()?;
                Some(Recipe::Join(kind, pieces))
            }
            _ => None,
        }
    }

    /// Says whether this is one of the builtins that it knows.
    fn apply_to_ints(&mut self, dst: Reg, name: &str, args: &[Reg]) -> Option<bool> {
        let bits = Interval::new(0, 63);
        let (op, exact) = match (name, args) {
            ("operator_index" | "operator_pos" | "int", &[same]) => {
                self.int(same)?;
                self.set(dst, same);
                return Some(true);
            }
            ("min" | "max", &[a, b]) => {
                let ((a, x), (b, y)) = (self.int(a)?, self.int(b)?);
                match name {
                    "min" => {
                        (IntOp::Min(a, b), Interval::new(x.low.min(y.low), x.high.min(y.high)))
                    }
                    _ => (IntOp::Max(a, b), Interval::new(x.low.max(y.low), x.high.max(y.high))),
                }
            }
            ("operator_neg", &[a]) => {
                let (zero, a) = ((Src::Const(Value::int(0)), Interval::new(0, 0)), self.int(a)?);
                (IntOp::Arith(Arith::Sub, zero, a), zero.1.arith(Arith::Sub, a.1))
            }
            ("abs", &[a]) => {
                let (a, ints) = self.int(a)?;
                (IntOp::Abs(a), Interval::new(0, ints.size()))
            }
            ("method_bit_length", &[a]) => (IntOp::BitLength(self.int(a)?.0), bits),
            ("method_bit_count", &[a]) => (IntOp::BitCount(self.int(a)?.0), bits),
            ("math_isqrt", &[a])
                if self.ty(a).is(Kind::Int)
                    && self.ty(a).ints.is_within(Interval::new(0, 1 << 52)) =>
            {
                (IntOp::SquareRoot(self.src(a)), Interval::new(0, self.ty(a).ints.high.isqrt()))
            }
            _ => return Some(false),
        };
        self.compute(dst, op, exact).map(|()| true)
    }
}
