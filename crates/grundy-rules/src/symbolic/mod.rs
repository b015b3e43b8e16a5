//! Runs the lowered rules on an integer that is unknown, for a whole region of values at once.
//!
//! The interpreter does the running, so the rules mean here what they mean there. An unknown
//! integer is a value of the kind `Symbol`, and this module takes over only the instructions
//! that would have to look at one. Where it has no rule for an instruction, it shrinks the region
//! until the operands are known, and hands the instruction back. So whatever a run finds holds in
//! all of the region that is left at its end.

mod builtins;
mod collections;
mod linear;
mod loops;
mod numbers;

use std::rc::Rc;

use grundy_core::{Budget, Error};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Form, Inst, Program, Reg};
use crate::liveness::Liveness;
use crate::machine::{Machine, Place};
use crate::runtime::{BuiltinId, Fault, Heap, Kind, Test, Value};
use collections::Tail;
pub use linear::{Attempt, HEAP, Linear, Region, Stop, require};
use loops::Loop;

/// The steps of one instruction, of one run at most, and of all runs.
const INSTRUCTION_WORK: usize = 30;
const RUN_STEPS: i64 = 4_000_000;
const ALL_STEPS: i64 = 1_200_000_000;

impl From<Box<Fault>> for Stop {
    fn from(_: Box<Fault>) -> Self {
        Self::Unknown
    }
}

/// Hears of a move's parts, and says which numbers to keep of it, if any.
pub type Sort<'a> = dyn FnMut(&mut Region, &[Linear]) -> Attempt<Option<Vec<Linear>>> + 'a;

/// What was kept of one move; or with `last`, of the moves of a loop, for each `RUN` up to that.
pub struct Kept {
    pub numbers: Vec<Linear>,
    last: Option<Linear>,
}

impl Kept {
    /// The least and the largest that one of its numbers comes to.
    pub fn span(&self, index: usize) -> Attempt<(Linear, Linear)> {
        self.numbers[index].span(self.last.unwrap_or_default())
    }
}

pub struct Executor<'a> {
    pub region: Region,
    machine: Machine,
    program: Rc<Program>,
    liveness: FxHashMap<usize, Liveness>,
    budget: &'a Budget,
    steps_left: i64,
    /// Why the budget allows no more.
    pub failure: Option<Error>,
    /// The objects below this address were there before the run, and it may not change them.
    floor: usize,
    /// What each symbol stands for.
    symbols: Vec<Linear>,
    /// By address: what has been added to a collection, and is not in its object.
    tails: FxHashMap<usize, Tail>,
    /// The addresses of the collections that a loop reads from a copy, so they may not change.
    fixed: FxHashSet<usize>,
    /// The cells and generators of this run. Beside registers, they are where variables live.
    holders: Vec<Value>,
    loops: Vec<Loop>,
    kept: Vec<Kept>,
}

impl<'a> Executor<'a> {
    /// `machine` has loaded a game whose position is one integer.
    pub fn new(machine: &Machine, budget: &'a Budget) -> Result<Self, Error> {
        let mut machine = machine.fork(budget)?;
        machine.heap.overdraft = 0;
        Ok(Self {
            region: Region::new(false),
            program: Rc::clone(&machine.program),
            floor: machine.heap.top,
            machine,
            liveness: FxHashMap::default(),
            budget,
            steps_left: ALL_STEPS,
            failure: None,
            symbols: Vec::new(),
            tails: FxHashMap::default(),
            fixed: FxHashSet::default(),
            holders: Vec::new(),
            loops: Vec::new(),
            kept: Vec::new(),
        })
    }

    /// The moves from `heap`, in as much of `region` as takes the same path as its origin.
    pub fn moves(&mut self, region: Region, heap: Linear, sort: &mut Sort) -> Attempt<Vec<Kept>> {
        let fuel = RUN_STEPS.min(self.steps_left);
        self.machine.unwind(0);
        (self.region, self.machine.heap.top) = (region, self.floor);
        self.machine.heap.fuel.set(fuel);
        (self.symbols, self.tails, self.fixed, self.holders, self.loops) = Default::default();
        let ran = self.run(heap, sort);
        let used = fuel - self.machine.heap.fuel.get().max(0);
        self.steps_left -= used;
        self.failure = self.budget.spend(used as u64).and_then(|()| self.budget.check()).err();
        let kept = std::mem::take(&mut self.kept);
        require(self.failure.is_none()).and(ran).map(|()| kept)
    }

    fn run(&mut self, heap: Linear, sort: &mut Sort) -> Attempt<()> {
        self.machine.open_driver()?;
        *self.machine.register(1) = self.number(heap)?;
        let program = Rc::clone(&self.program);
        loop {
            self.spend(INSTRUCTION_WORK)?;
            let place = self.machine.place();
            self.leave_loops(place)?;
            match &program.functions[place.function].code[place.pc] {
                Inst::Return { .. } if place.depth == 1 => return Ok(()),
                &Inst::Emit { form, ref regs } => self.emit(form, regs, sort)?,
                inst => self.instruction(inst, place)?,
            }
        }
    }

    fn heap(&mut self) -> &mut Heap {
        &mut self.machine.heap
    }

    fn spend(&self, steps: usize) -> Attempt<()> {
        Ok(self.machine.heap.charge(steps)?)
    }

    fn get(&mut self, reg: Reg) -> Value {
        *self.machine.register(reg)
    }

    fn values(&mut self, regs: &[Reg]) -> Vec<Value> {
        regs.iter().map(|&reg| self.get(reg)).collect()
    }

    fn go_on(&mut self) -> Attempt<()> {
        self.machine.go_to(self.machine.place().pc + 1);
        Ok(())
    }

    fn is_new(&self, object: Value) -> bool {
        object.is_object() && object.payload() >= self.floor
    }

    fn instruction(&mut self, inst: &Inst, place: Place) -> Attempt<()> {
        match *inst {
            Inst::Head { cost: 1.., .. } => self.turn(place).and_then(|()| self.go_on()),
            // A run of moves is offered one by one, where it is declined.
            Inst::Head { .. } | Inst::EmitRun { .. } => self.go_on(),
            Inst::SetGlobal { .. } => Err(Stop::Unknown),
            Inst::Arith { dst, op, in_place, a, b } => {
                let operands = [self.get(a), self.get(b)];
                match self.arithmetic(op, operands)? {
                    Some(result) => self.finish(dst, result),
                    None => self.call_builtin(dst, op.builtin(in_place), operands.into()),
                }
            }
            Inst::Apply { dst, builtin, ref args } => {
                let arguments = self.values(args);
                self.call_builtin(dst, builtin, arguments)
            }
            Inst::Call { dst, callee, ref args, ref names }
                if names.is_empty() && self.machine.register(callee).is(Kind::Builtin) =>
            {
                let (builtin, arguments) = (BuiltinId::of(self.get(callee)), self.values(args));
                self.call_builtin(dst, builtin, arguments)
            }
            Inst::Spread { dst, callee, list, named } => {
                let (callee, list) = (self.get(callee), self.get(list));
                self.flush(list)?;
                let named = named.map(|named| self.get(named));
                if callee.is(Kind::Builtin) && named.is_none_or(|named| !self.heap().truth(named)) {
                    let arguments = self.heap().items(list).to_vec();
                    return self.call_builtin(dst, BuiltinId::of(callee), arguments);
                }
                self.step()
            }
            Inst::Branch { test, a, b, yes, no } => {
                let (a, b) = (self.get(a), self.get(b));
                let holds = self.test(test, a, b)?;
                self.machine.go_to(if holds { yes } else { no } as usize);
                Ok(())
            }
            Inst::Next { dst, source, index, done } => self.next(dst, [source, index], done, place),
            Inst::Begin { .. } => {
                self.holders.push(Value::tagged(Kind::Generator, self.machine.heap.top));
                self.step()
            }
            // These only move values.
            _ => self.step(),
        }
    }

    fn step(&mut self) -> Attempt<()> {
        Ok(self.machine.step(&self.program)?)
    }

    fn finish(&mut self, dst: Reg, result: Value) -> Attempt<()> {
        *self.machine.register(dst) = result;
        self.go_on()
    }

    fn test(&mut self, test: Test, a: Value, b: Value) -> Attempt<bool> {
        let has_symbol = a.is(Kind::Symbol) || b.is(Kind::Symbol);
        let are_unlike = a.kind() != b.kind() && !a.is_number() && !b.is_number();
        match (test, self.linear(a).ok().zip(self.linear(b).ok()).filter(|_| has_symbol)) {
            (Test::Truth, _) => self.truth(a),
            (Test::Eq, Some((a, b))) => self.region.equal(a, b),
            (Test::Le, Some((a, b))) => self.region.at_most(a, b),
            (Test::Lt, Some((a, b))) => Ok(!self.region.at_most(b, a)?),
            (Test::Eq, None) if has_symbol && are_unlike => Ok(false),
            (Test::Is, None) if are_unlike => Ok(false),
            _ => {
                let (a, b) = (self.settle(a)?, self.settle(b)?);
                Ok(self.heap().test(test, a, b)?)
            }
        }
    }

    fn emit(&mut self, form: Form, regs: &[Reg], sort: &mut Sort) -> Attempt<()> {
        let mut parts = self.values(regs);
        if form == Form::Option && parts[0].is(Kind::Split) {
            parts = self.heap().fields(parts[0]).to_vec();
        }
        let parts: Vec<Linear> =
            parts.iter().map(|&part| self.linear(part)).collect::<Attempt<_>>()?;
        let numbers = sort(&mut self.region, &parts)?;
        self.kept.extend(numbers.map(|numbers| Kept { numbers, last: None }));
        self.go_on()
    }
}
