//! Infers the type of each register at each instruction, and picks the operations that fit.

mod builtins;
mod ops;
mod rules;
mod types;

use std::collections::{BTreeMap, BTreeSet};

use super::Seen;
use crate::code::{Function, Inst, Reg};
use crate::liveness::Liveness;
use crate::runtime::{Kind, Value};
pub use ops::{Condition, IntOp, Needed, Op, Operand, Piece, Recipe, Region, Src, Step};
pub use types::{Interval, Type};

/// What typing goes by.
pub struct Facts<'a> {
    pub function: &'a Function,
    pub seen: &'a [Seen],
    pub liveness: &'a Liveness,
    /// The value of each global that no longer changes.
    pub globals: &'a [Option<Value>],
    pub dense_width: usize,
}

/// Types one block, instruction by instruction.
struct Typer<'a> {
    facts: &'a Facts<'a>,
    pc: usize,
    types: Vec<Type>,
    ops: Vec<Op>,
    /// The blocks that it jumps to, with the types that it brings.
    edges: Vec<(usize, Vec<Type>)>,
}

/// Types the code from `entry` on, where the registers have been seen to be `at_entry`.
pub fn type_region(facts: &Facts, entry: usize, at_entry: &[Seen]) -> Region {
    let (code, registers) = (&facts.function.code, facts.function.registers);
    let mut leaders: BTreeSet<usize> = code.iter().flat_map(|inst| inst.successors().0).collect();
    leaders.insert(entry);
    let inputs: Vec<_> =
        facts.liveness.at(entry).map(|reg| (reg, Type::seen(at_entry[reg as usize]))).collect();
    let mut types = vec![Type::DEAD; registers];
    inputs.iter().for_each(|&(reg, seen)| types[reg as usize] = seen.unwrap_or(Type::ANY));

    let (mut known, mut waiting) = (BTreeMap::from([(entry, types)]), BTreeSet::from([entry]));
    while let Some(start) = waiting.pop_first() {
        let mut typer = Typer::new(facts, start, &known[&start]);
        while typer.step(&leaders) {}
        for (to, brought) in typer.edges {
            // Every cycle passes the head of a loop.
            let is_loop = matches!(code[to], Inst::Head { cost: 1.., .. });
            let is_new = !known.contains_key(&to);
            let types = known.entry(to).or_insert_with(|| vec![Type::DEAD; registers]);
            waiting.extend(is_new.then_some(to));
            for reg in facts.liveness.at(to).map(|reg| reg as usize) {
                let (old, new) = (types[reg], brought[reg]);
                types[reg] = if is_loop { old.widen(new) } else { old.join(new) };
                waiting.extend((types[reg] != old).then_some(to));
            }
        }
    }

    // The types have settled, so each jump now goes to a block that expects what it brings.
    let (mut blocks, mut waiting) = (BTreeMap::new(), vec![entry]);
    while let Some(start) = waiting.pop() {
        if blocks.contains_key(&start) {
            continue;
        }
        let (mut typer, mut steps, mut goes_on) =
            (Typer::new(facts, start, &known[&start]), Vec::new(), true);
        while goes_on {
            let (pc, before) = (typer.pc, typer.needed(typer.pc));
            goes_on = typer.step(&leaders);
            let ops = std::mem::take(&mut typer.ops);
            let confirms = ops.iter().any(|op| matches!(op, Op::Confirm(..)));
            steps.push(Step {
                pc,
                ops,
                before,
                after: if confirms { typer.needed(pc + 1) } else { Vec::new() },
            });
        }
        waiting.extend(typer.edges.iter().map(|edge| edge.0));
        blocks.insert(start, steps);
    }
    Region { entry, inputs, registers, blocks: blocks.into_values().collect() }
}

impl<'a> Typer<'a> {
    fn new(facts: &'a Facts<'a>, pc: usize, types: &[Type]) -> Self {
        Self { facts, pc, types: types.to_vec(), ops: Vec::new(), edges: Vec::new() }
    }

    /// Types one instruction, and says whether the block goes on.
    fn step(&mut self, leaders: &BTreeSet<usize>) -> bool {
        if self.instruction(&self.facts.function.code[self.pc]).is_none() {
            return false;
        }
        self.pc += 1;
        !leaders.contains(&self.pc) || self.jump(self.pc).is_some()
    }

    fn jump(&mut self, to: usize) -> Option<()> {
        self.edges.push((to, self.types.clone()));
        self.ops.push(Op::Jump(to));
        None
    }

    fn leave<T>(&mut self, surprised: bool) -> Option<T> {
        self.ops.push(Op::Leave { surprised });
        None
    }

    fn needed(&self, pc: usize) -> Needed {
        self.facts.liveness.at(pc).map(|reg| (reg, self.src(reg))).collect()
    }

    fn seen(&self) -> Seen {
        self.facts.seen[self.pc]
    }

    fn ty(&self, reg: Reg) -> Type {
        self.types[reg as usize]
    }

    fn src(&self, reg: Reg) -> Src {
        match self.ty(reg).value() {
            Some(value) => Src::Const(value),
            None if self.ty(reg).is(Kind::Int) => Src::Int(reg),
            None => Src::Word(reg),
        }
    }

    fn sources(&self, regs: &[Reg]) -> Vec<Src> {
        regs.iter().map(|&reg| self.src(reg)).collect()
    }

    /// An operand that has always been a machine integer.
    fn int(&mut self, reg: Reg) -> Option<Operand> {
        let ty = self.ty(reg);
        if !ty.may_be(Kind::Int) {
            return self.leave(true);
        }
        if !ty.is(Kind::Int) {
            self.ops.push(Op::Expect(reg, Type::of_kind(Kind::Int)));
            self.types[reg as usize] = Type::int(ty.ints);
        }
        Some((self.src(reg), ty.ints))
    }

    fn set(&mut self, dst: Reg, src: Reg) {
        self.ops.push(Op::Set(dst, self.src(src)));
        self.types[dst as usize] = self.ty(src);
    }

    fn set_constant(&mut self, dst: Reg, value: Value) {
        self.ops.push(Op::Set(dst, Src::Const(value)));
        self.types[dst as usize] = Type::constant(value);
    }

    /// An operation whose result could be anything, and is checked to be what was seen.
    fn guess(&mut self, dst: Reg, op: Op) {
        self.ops.push(op);
        let seen =
            Type::seen(self.seen()).filter(|_| self.facts.liveness.is_live(self.pc + 1, dst));
        self.ops.extend(seen.map(|seen| Op::Confirm(dst, seen)));
        self.types[dst as usize] = seen.unwrap_or(Type::ANY);
    }

    /// An operation on machine integers, whose exact result is in `exact`.
    fn compute(&mut self, dst: Reg, op: IntOp, exact: Interval) -> Option<()> {
        let seen = Interval::seen(self.seen());
        let is_safe = exact.is_within(Interval::UNCHECKED)
            || self.seen().has(Seen::WIDE) && exact.is_within(Interval::ALL);
        let ints = if is_safe { exact } else { exact.meet(seen) };
        if ints.is_empty() {
            return self.leave(true);
        }
        self.ops.push(Op::Int(dst, op, (ints != exact).then_some(seen)));
        self.types[dst as usize] = Type::int(ints);
        Some(())
    }
}
