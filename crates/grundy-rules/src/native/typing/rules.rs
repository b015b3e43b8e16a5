//! The operations and the types for each instruction. `None` ends the block.

use super::{Condition, IntOp, Interval, Op, Operand, Src, Type, Typer};
use crate::code::{Form, Inst, Reg};
use crate::native::Seen;
use crate::runtime::{Arith, Heap, Kind, Test, Value};

impl Typer<'_> {
    pub(super) fn instruction(&mut self, inst: &Inst) -> Option<()> {
        match *inst {
            Inst::Head { cost, .. } => self.ops.extend((cost > 0).then_some(Op::Fuel(cost))),
            Inst::Const { dst, value } => self.set_constant(dst, value),
            Inst::Move { dst, src } => self.set(dst, src),
            Inst::Bound { src } if self.ty(src).is(Kind::Unbound) => return self.leave(false),
            Inst::Bound { src } if self.ty(src).may_be(Kind::Unbound) => {
                self.types[src as usize] = self.ty(src).without(Kind::Unbound);
                self.ops.push(Op::ExpectBound(src));
                self.ops.extend(self.ty(src).is(Kind::Int).then_some(Op::Unbox(src)));
            }
            Inst::Bound { .. } => {}
            Inst::Global { dst, slot } => match self.facts.globals[slot as usize] {
                Some(value) if !value.is_object() => self.set_constant(dst, value),
                Some(object) => {
                    self.ops.push(Op::Global { dst, slot });
                    self.types[dst as usize] = Type::of_kind(object.kind());
                }
                None => self.guess(dst, Op::Global { dst, slot }),
            },
            Inst::SetGlobal { slot, src } => self.ops.push(Op::SetGlobal(slot, self.src(src))),
            Inst::Arith { .. } | Inst::Apply { .. } if !Type::has_run(self.seen()) => {
                return self.leave(true);
            }
            Inst::Arith { dst, op, in_place, a, b } => {
                return self.arith(dst, op, in_place, [a, b]);
            }
            Inst::Apply { dst, builtin, ref args } => return self.apply(dst, builtin, args),
            Inst::Jump { to } => return self.jump(to as usize),
            Inst::Branch { test, a, b, yes, no } => {
                return self.branch(test, a, b, [yes, no].map(|to| to as usize));
            }
            Inst::Next { source, .. } if self.ty(source).is(Kind::Generator) => {
                return self.leave(false);
            }
            Inst::Next { dst, source, index, done } => {
                let (place, _) = self.int(index)?;
                self.edges.push((done as usize, self.types.clone()));
                let (kind, source) = (self.ty(source).kind(), self.src(source));
                self.types[index as usize] = Type::int(Interval::new(0, Value::MAX.into()));
                self.guess(
                    dst,
                    Op::Next { dst, kind, source, index: (index, place), done: done as usize },
                );
            }
            Inst::Emit { form, ref regs } => {
                let width = if let Form::Flat(width) = form { width } else { 1 };
                let may_be_ints = regs.iter().all(|&reg| self.ty(reg).may_be(Kind::Int));
                let are_ints = regs.iter().all(|&reg| self.ty(reg).is(Kind::Int));
                let (scattered, is_dense) =
                    (self.seen().has(Seen::OTHER), width == self.facts.dense_width);
                if is_dense && !regs.is_empty() && if scattered { are_ints } else { may_be_ints } {
                    let values =
                        regs.iter().map(|&reg| Some(self.int(reg)?.0)).collect::<Option<_>>()?;
                    self.ops.push(Op::MarkDense { width, scattered, values });
                } else {
                    self.ops.push(Op::Mark(form, self.sources(regs)));
                }
            }
            Inst::EmitRun { ref regs, done } => {
                self.edges.push((done as usize, self.types.clone()));
                self.ops.push(Op::MarkRun(self.sources(regs), done as usize));
            }
            Inst::Call { .. }
            | Inst::Spread { .. }
            | Inst::Return { .. }
            | Inst::Begin { .. }
            | Inst::Yield { .. } => {
                return self.leave(false);
            }
        }
        Some(())
    }

    /// An operand that is known to be an integer or a boolean.
    fn small(&self, reg: Reg) -> Option<Operand> {
        let ty = self.ty(reg);
        let ints = if ty.may_be(Kind::Bool) { ty.ints.join(Interval::new(0, 1)) } else { ty.ints };
        ty.is_among(&[Kind::Int, Kind::Bool]).then(|| (self.src(reg), ints))
    }

    fn arith(&mut self, dst: Reg, op: Arith, in_place: bool, regs: [Reg; 2]) -> Option<()> {
        let [a, b] = regs;
        let keeps_booleans = matches!(op, Arith::And | Arith::Or | Arith::Xor)
            && regs.iter().all(|&reg| self.ty(reg).may_be(Kind::Bool));
        let operands = match self.seen() {
            seen if seen.has(Seen::OTHER) || op == Arith::Div => None,
            seen if seen.has(Seen::BOOLEAN) => {
                self.small(a).zip(self.small(b)).filter(|_| !keeps_booleans)
            }
            _ => Some((self.int(a)?, self.int(b)?)),
        };
        match (op, operands) {
            (Arith::Pow, Some((a, b))) if a.1.only() == Some(2) => {
                let one = (Src::Const(Value::int(1)), Interval::new(1, 1));
                self.compute(dst, IntOp::Arith(Arith::Shl, one, b), one.1.arith(Arith::Shl, b.1))
            }
            (Arith::Pow, Some((a, b))) if let Some(power @ 1..=62) = b.1.only() => {
                let most = a.1.size().saturating_pow(power as u32);
                let exact =
                    Interval::new(if power % 2 == 0 || a.1.low >= 0 { 0 } else { -most }, most);
                self.compute(
                    dst,
                    IntOp::Power(a.0, power as u32, !exact.is_within(Interval::MACHINE)),
                    exact,
                )
            }
            (op, Some((a, b))) if op != Arith::Pow => {
                self.compute(dst, IntOp::Arith(op, a, b), a.1.arith(op, b.1))
            }
            _ => {
                self.guess(dst, Op::Apply(dst, op.builtin(in_place), self.sources(&regs)));
                Some(())
            }
        }
    }

    fn condition(&mut self, test: Test, a: Reg, b: Reg) -> Option<Condition> {
        if !self.seen().has(Seen::OTHER) {
            self.int(a)?;
            self.int(b)?;
        }
        let (x, y, types) = (self.src(a), self.src(b), [self.ty(a), self.ty(b)]);
        let either = |test: fn(Value) -> bool| types.iter().any(|ty| ty.value().is_some_and(test));
        let are_small = self.small(a).and(self.small(b)).is_some();
        Some(match (test, types[0].kind()) {
            (Test::Truth, Some(Kind::Int)) => Condition::Ints(test, x, Src::Const(Value::int(0))),
            (Test::Truth, _) if types[0].is_among(&[Kind::Bool, Kind::None]) => Condition::Flag(x),
            (Test::Truth, Some(kind @ (Kind::Tuple | Kind::List | Kind::Str))) => {
                Condition::NotEmpty(kind, x)
            }
            (Test::Eq | Test::Lt | Test::Le, _) if are_small => Condition::Ints(test, x, y),
            (Test::Is, _)
                if types.iter().any(|ty| !ty.may_be(Kind::Int) && !ty.may_be(Kind::Bool)) =>
            {
                Condition::SameWord(x, y)
            }
            (Test::Eq, _) if either(|value| value == Value::NONE || Heap::is_character(value)) => {
                Condition::SameWord(x, y)
            }
            (Test::Eq, Some(Kind::Str)) if types[1].is(Kind::Str) => Condition::SameText(x, y),
            _ => Condition::Dynamic(test, x, y),
        })
    }

    fn branch(&mut self, test: Test, a: Reg, b: Reg, targets: [usize; 2]) -> Option<()> {
        let taken = [Seen::YES, Seen::NO].map(|way| self.seen().has(way));
        if taken == [false; 2] {
            return self.leave(true);
        }
        let condition = self.condition(test, a, b)?;
        let mut ways = [None; 2];
        for way in (0..2).filter(|&way| taken[way]) {
            let mut types = self.types.clone();
            if self.ty(a).is(Kind::Int) && self.ty(b).is(Kind::Int) {
                let (x, y) = refine(test, way == 0, self.ty(a).ints, self.ty(b).ints);
                if x.is_empty() || y.is_empty() {
                    continue;
                }
                (types[b as usize], types[a as usize]) = (Type::int(y), Type::int(x));
            }
            self.edges.push((targets[way], types));
            ways[way] = Some(targets[way]);
        }
        self.ops.push(Op::Branch(condition, ways));
        None
    }
}

/// What two integers can be where a test of them `holds`, or does not.
fn refine(test: Test, holds: bool, a: Interval, b: Interval) -> (Interval, Interval) {
    let below = |a: Interval, b: Interval, gap: i128| {
        (
            Interval::new(a.low, a.high.min(b.high - gap)),
            Interval::new(b.low.max(a.low + gap), b.high),
        )
    };
    let without = |a: Interval, b: Interval| match b.only().map(i128::from) {
        Some(only) => {
            Interval::new(a.low + i128::from(a.low == only), a.high - i128::from(a.high == only))
        }
        None => a,
    };
    match (test, holds) {
        (Test::Lt | Test::Le, true) => below(a, b, (test == Test::Lt).into()),
        (Test::Lt | Test::Le, false) => {
            let (b, a) = below(b, a, (test == Test::Le).into());
            (a, b)
        }
        (Test::Eq | Test::Is, true) => (a.meet(b), a.meet(b)),
        (Test::Eq | Test::Is, false) => (without(a, b), without(b, a)),
        (Test::Truth, true) => (without(a, Interval::new(0, 0)), b),
        (Test::Truth, false) => (a.meet(Interval::new(0, 0)), b),
    }
}
