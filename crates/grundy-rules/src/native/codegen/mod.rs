//! From the typed form to Cranelift's.
//!
//! Each register is two variables: its word, and its integer if it is one. Cranelift drops
//! whichever is not used.

mod integers;
mod objects;
mod sequences;

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Signature};
use cranelift_codegen::ir::{StackSlot, StackSlotData, StackSlotKind};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use rustc_hash::FxHashMap;

use super::context::{Context, Exit, Helper, Reach, STRAY};
use super::typing::{Condition, Needed, Op, Region, Src, Step, Type};
use crate::code::Reg;
use crate::runtime::{Heap, Kind, Test, Value};

/// A value of the generated code.
type Word = ir::Value;

const TRUSTED: MemFlagsData = MemFlagsData::trusted();
const FUEL: i32 = offset_of!(Heap, fuel) as i32;

struct Generator<'a> {
    b: FunctionBuilder<'a>,
    context: Word,
    words: Vec<Variable>,
    ints: Vec<Variable>,
    fuel: Variable,
    /// The address of the heap's words.
    base: Variable,
    table: objects::TableWords,
    helper: SigRef,
    /// Where a helper's arguments are put.
    arguments: StackSlot,
    blocks: FxHashMap<usize, Block>,
    step: &'a Step,
    /// The ways out of the current step, and of all steps with the registers to write back.
    own_exits: Vec<(Exit, Block)>,
    exits: Vec<(Exit, Block, Needed)>,
    /// Where an address outside the heap leads.
    stray: Block,
    reach: Reach,
    /// The last object that this operation has read a field of, and its checked address.
    header: Option<(Word, Word)>,
}

/// Fills in a function of the context and the frame's registers, which returns an [`Exit`].
pub fn generate(
    region: &Region,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) -> Reach {
    let signature = |count: usize| Signature {
        params: vec![AbiParam::new(I64); count],
        returns: vec![AbiParam::new(I64)],
        call_conv: target.default_call_conv,
    };
    function.signature = signature(2);
    let mut scratch = FunctionBuilderContext::new();
    let mut b = FunctionBuilder::new(function, &mut scratch);
    let start = b.create_block();
    b.append_block_params_for_function_params(start);
    b.switch_to_block(start);
    let (context, frame) = (b.block_params(start)[0], b.block_params(start)[1]);
    let mut variables = |count| (0..count).map(|_| b.declare_var(I64)).collect::<Vec<_>>();
    let (words, ints, own) =
        (variables(region.registers), variables(region.registers), variables(2));
    let mut generator = Generator {
        context,
        words,
        ints,
        fuel: own[0],
        base: own[1],
        table: objects::TableWords::load(&mut b, context),
        helper: b.import_signature(signature(4)),
        arguments: b.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3)),
        blocks: region.blocks.iter().map(|steps| (steps[0].pc, b.create_block())).collect(),
        step: &region.blocks[0][0],
        own_exits: Vec::new(),
        exits: Vec::new(),
        stray: b.create_block(),
        header: None,
        reach: Reach { registers: region.registers, ..Reach::default() },
        b,
    };
    generator.region(region, frame);
    generator.b.seal_all_blocks();
    generator.b.finalize(target);
    generator.reach
}

impl<'a> Generator<'a> {
    fn region(&mut self, region: &'a Region, frame: Word) {
        self.reload();
        for &(reg, ty) in &region.inputs {
            let word = self.b.ins().load(I64, TRUSTED, frame, 8 * reg as i32);
            self.set_word(reg, word);
            ty.into_iter().for_each(|ty| self.check_type(reg, ty, Exit::Declined));
        }
        self.b.ins().jump(self.blocks[&region.entry], &[]);
        for steps in &region.blocks {
            self.b.switch_to_block(self.blocks[&steps[0].pc]);
            for step in steps {
                self.step = step;
                self.own_exits.clear();
                step.ops.iter().for_each(|op| self.op(op));
            }
        }
        for (exit, block, needed) in std::mem::take(&mut self.exits) {
            self.b.switch_to_block(block);
            for (reg, src) in needed {
                let word = self.word(src);
                assert!((reg as usize) < region.registers);
                self.b.ins().store(TRUSTED, word, frame, 8 * reg as i32);
            }
            self.save_fuel();
            let exit = self.constant(exit.encode());
            self.b.ins().return_(&[exit]);
        }
        self.b.set_cold_block(self.stray);
        self.b.switch_to_block(self.stray);
        let stray = self.constant(STRAY);
        self.b.ins().return_(&[stray]);
    }

    fn op(&mut self, op: &Op) {
        let pc = self.step.pc;
        self.header = None;
        match *op {
            Op::Fuel(cost) => {
                let fuel = self.b.use_var(self.fuel);
                let fuel = self.b.ins().iadd_imm_s(fuel, -i64::from(cost));
                self.b.def_var(self.fuel, fuel);
                let is_left = self.b.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, fuel, 0);
                self.require_or(is_left, Exit::Planned(pc));
            }
            Op::Expect(reg, ty) => self.check_type(reg, ty, Exit::Surprised(pc)),
            Op::Confirm(reg, ty) => self.check_type(reg, ty, Exit::OddResult(pc)),
            Op::ExpectBound(reg) => {
                let word = self.word(Src::Word(reg));
                self.require_bound(word);
            }
            Op::Unbox(reg) => self.unbox(reg),
            Op::Set(dst, src @ Src::Int(_)) => {
                let int = self.int(src);
                self.set_int(dst, int);
            }
            Op::Set(dst, src) => {
                let word = self.word(src);
                self.set_word(dst, word);
                if matches!(src, Src::Const(value) if value.is_int()) {
                    let int = self.int(src);
                    self.b.def_var(self.ints[dst as usize], int);
                }
            }
            Op::Global { dst, slot } => {
                let globals = self.globals(slot);
                let word = self.b.ins().load(I64, TRUSTED, globals, 8 * slot as i32);
                self.set_word(dst, word);
            }
            Op::SetGlobal(slot, src) => {
                let (globals, word) = (self.globals(slot), self.word(src));
                self.b.ins().store(TRUSTED, word, globals, 8 * slot as i32);
            }
            Op::Int(dst, op, check) => {
                let int = self.compute(op);
                check
                    .into_iter()
                    .for_each(|interval| self.require_within(int, interval, Exit::Surprised(pc)));
                self.set_int(dst, int);
            }
            Op::Apply(dst, builtin, ref args) => {
                let result =
                    self.call_on(Helper::Apply, std::ptr::from_ref(builtin.get()).addr(), args);
                self.require_bound(result);
                self.set_word(dst, result);
            }
            Op::Build(dst, ref recipe, ref otherwise) => {
                let (slow, built) = (self.b.create_block(), self.b.create_block());
                let object = self.build(recipe, slow);
                self.set_word(dst, object);
                self.b.ins().jump(built, &[]);
                self.b.set_cold_block(slow);
                self.b.switch_to_block(slow);
                self.op(otherwise);
                self.b.ins().jump(built, &[]);
                self.b.switch_to_block(built);
            }
            Op::Branch(condition, ways) => {
                let ways = ways.map(|way| way.map(|to| self.blocks[&to]));
                let [yes, no] =
                    ways.map(|way| way.unwrap_or_else(|| self.exit(Exit::Surprised(pc))));
                let holds = self.condition(condition, yes, no);
                self.b.ins().brif(holds, yes, &[], no, &[]);
            }
            Op::Jump(to) => _ = self.b.ins().jump(self.blocks[&to], &[]),
            Op::Leave { surprised } => {
                let exit =
                    self.exit(if surprised { Exit::Surprised(pc) } else { Exit::Planned(pc) });
                self.b.ins().jump(exit, &[]);
            }
            _ => self.object_op(op),
        }
    }

    /// Whether the condition holds, where it has not jumped to `yes` or `no` already.
    fn condition(&mut self, condition: Condition, yes: Block, no: Block) -> Word {
        match condition {
            Condition::Ints(test, a, b) => {
                let (a, b) = (self.int(a), self.int(b));
                let code = match test {
                    Test::Truth => IntCC::NotEqual,
                    Test::Is | Test::Eq => IntCC::Equal,
                    Test::Lt => IntCC::SignedLessThan,
                    Test::Le => IntCC::SignedLessThanOrEqual,
                };
                self.b.ins().icmp(code, a, b)
            }
            Condition::SameWord(a, b) => {
                let (a, b) = (self.word(a), self.word(b));
                self.b.ins().icmp(IntCC::Equal, a, b)
            }
            Condition::Flag(flag) => {
                let flag = self.word(flag);
                self.b.ins().icmp_imm_s(IntCC::Equal, flag, Value::TRUE.0 as i64)
            }
            Condition::NotEmpty(kind, sequence) => self.length(kind, sequence),
            Condition::SameText(a, b) => {
                let (x, y) = (self.word(a), self.word(b));
                let differ = self.b.ins().icmp(IntCC::NotEqual, x, y);
                self.unless(differ, yes);
                let lower = self.b.ins().umin(x, y);
                let are_long = self.b.ins().icmp_imm_s(
                    IntCC::UnsignedGreaterThan,
                    lower,
                    Heap::character(127).0 as i64,
                );
                self.unless(are_long, no);
                self.condition(Condition::Dynamic(Test::Eq, a, b), yes, no)
            }
            Condition::Dynamic(test, a, b) => {
                let args = [self.constant(test as i64), self.word(a), self.word(b)];
                let result = self.call(Helper::Test, args);
                let is_answer = self.b.ins().icmp_imm_s(IntCC::NotEqual, result, 2);
                self.require_or(is_answer, Exit::Planned(self.step.pc));
                result
            }
        }
    }

    fn constant(&mut self, int: i64) -> Word {
        self.b.ins().iconst(I64, int)
    }

    /// A field of the context.
    fn steady(&mut self, offset: usize) -> Word {
        self.b.ins().load(I64, TRUSTED, self.context, offset as i32)
    }

    /// The address of the globals, of which the code uses `slot`.
    fn globals(&mut self, slot: u32) -> Word {
        self.reach.globals = self.reach.globals.max(slot as usize + 1);
        self.steady(offset_of!(Context, globals))
    }

    fn word(&mut self, src: Src) -> Word {
        match src {
            Src::Const(value) => self.constant(value.0 as i64),
            Src::Word(reg) => self.b.use_var(self.words[reg as usize]),
            Src::Int(_) => {
                let int = self.int(src);
                self.b.ins().iadd(int, int)
            }
        }
    }

    fn int(&mut self, src: Src) -> Word {
        match src {
            Src::Const(value) => self.constant(value.small().expect("typing found an integer")),
            Src::Int(reg) => self.b.use_var(self.ints[reg as usize]),
            Src::Word(_) => {
                let word = self.word(src);
                let is_boolean = self.b.ins().band_imm_s(word, 1);
                let (boolean, int) =
                    (self.b.ins().ushr_imm_s(word, 8), self.b.ins().sshr_imm_s(word, 1));
                self.b.ins().select(is_boolean, boolean, int)
            }
        }
    }

    fn set_word(&mut self, reg: Reg, word: Word) {
        self.b.def_var(self.words[reg as usize], word);
    }

    fn set_int(&mut self, reg: Reg, int: Word) {
        self.b.def_var(self.ints[reg as usize], int);
        let word = self.word(Src::Int(reg));
        self.set_word(reg, word);
    }

    fn unbox(&mut self, reg: Reg) {
        let word = self.word(Src::Word(reg));
        let int = self.b.ins().sshr_imm_s(word, 1);
        self.b.def_var(self.ints[reg as usize], int);
    }

    fn check_type(&mut self, reg: Reg, ty: Type, exit: Exit) {
        let word = self.word(Src::Word(reg));
        if !ty.is(Kind::Int) {
            let tag = self.b.ins().ireduce(ir::types::I8, word);
            let fits = self.b.ins().icmp_imm_u(
                IntCC::Equal,
                tag,
                i64::from(ty.kind().expect("one kind").tag()),
            );
            return self.require_or(fits, exit);
        }
        // The interval holds a power of two of integers, so one mask checks it and the tag.
        let shifted = self.plus(word, (-2 * ty.ints.low) as i64);
        let outside = self.b.ins().band_imm_s(shifted, !(2 * (ty.ints.high - ty.ints.low)) as i64);
        let fits = self.b.ins().icmp_imm_s(IntCC::Equal, outside, 0);
        self.require_or(fits, exit);
        self.unbox(reg);
    }

    fn exit(&mut self, exit: Exit) -> Block {
        if let Some(&(_, block)) = self.own_exits.iter().find(|(other, _)| *other == exit) {
            return block;
        }
        let needed = match (exit, self.step.ops.iter().find(|op| matches!(op, Op::Confirm(..)))) {
            (Exit::Declined, _) => Vec::new(),
            (Exit::OddResult(_), Some(&Op::Confirm(result, _))) => {
                let unchecked =
                    |&(reg, src)| (reg, if reg == result { Src::Word(reg) } else { src });
                self.step.after.iter().map(unchecked).collect()
            }
            _ => self.step.before.clone(),
        };
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        self.own_exits.push((exit, block));
        self.exits.push((exit, block, needed));
        block
    }

    /// Goes on if `condition` holds, and jumps to `otherwise` if not.
    fn unless(&mut self, condition: Word, otherwise: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, next, &[], otherwise, &[]);
        self.b.seal_block(next);
        self.b.switch_to_block(next);
    }

    fn require_or(&mut self, condition: Word, exit: Exit) {
        let exit = self.exit(exit);
        self.unless(condition, exit);
    }

    fn require(&mut self, condition: Word) {
        self.require_or(condition, Exit::Surprised(self.step.pc));
    }

    fn require_bound(&mut self, word: Word) {
        let is_bound = self.b.ins().icmp_imm_s(IntCC::NotEqual, word, Value::UNBOUND.0 as i64);
        self.require_or(is_bound, Exit::Planned(self.step.pc));
    }

    fn save_fuel(&mut self) {
        let (heap, fuel) = (self.steady(offset_of!(Context, heap)), self.b.use_var(self.fuel));
        self.b.ins().store(TRUSTED, fuel, heap, FUEL);
    }

    /// Reads what a helper may have changed.
    fn reload(&mut self) {
        self.header = None;
        let heap = self.steady(offset_of!(Context, heap));
        let fuel = self.b.ins().load(I64, TRUSTED, heap, FUEL);
        self.b.def_var(self.fuel, fuel);
        let base = self.b.ins().load(I64, TRUSTED, self.context, offset_of!(Context, words) as i32);
        self.b.def_var(self.base, base);
    }

    fn call(&mut self, helper: Helper, [a, b, c]: [Word; 3]) -> Word {
        self.save_fuel();
        let address = self.constant(helper.address());
        let call = self.b.ins().call_indirect(self.helper, address, &[self.context, a, b, c]);
        self.reload();
        self.b.inst_results(call)[0]
    }

    /// Calls a helper that takes one word and a list of values.
    fn call_on(&mut self, helper: Helper, first: usize, values: &[Src]) -> Word {
        let size = &mut self.b.func.sized_stack_slots[self.arguments].size;
        *size = (*size).max(8 * values.len() as u32);
        for (offset, &value) in (0..).step_by(8).zip(values) {
            let word = self.word(value);
            self.b.ins().stack_store(I64, word, self.arguments, offset);
        }
        let list = self.b.ins().stack_addr(I64, self.arguments, 0);
        let args = [self.constant(first as i64), list, self.constant(values.len() as i64)];
        self.call(helper, args)
    }
}
