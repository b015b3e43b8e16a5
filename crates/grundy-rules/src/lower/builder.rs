//! Appends instructions to the function being built.

use super::{Item, Lowerer};
use crate::code::{Function, Inst, Pc, Reg};
use crate::runtime::{Arith, BuiltinId, Test, Value};
use crate::source::Checked;

/// Stands for a place in the code until the function is complete.
pub type Label = Pc;

pub struct Builder<'a> {
    pub function: Function,
    labels: Vec<Pc>,
    /// The first free register. Each statement frees those that it took.
    pub free: Reg,
    /// The variables of outer functions that it uses: their scopes and names.
    pub captures: Vec<(usize, &'a str)>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn builder(&mut self) -> &mut Builder<'a> {
        self.builders.last_mut().expect("a function is being built")
    }

    pub(super) fn reserve_function(&mut self) -> usize {
        self.program.functions.push(Function::default());
        self.program.functions.len() - 1
    }

    pub(super) fn push_builder(&mut self, function: Function) {
        self.builders.push(Builder { function, labels: Vec::new(), free: 0, captures: Vec::new() });
        self.register();
        self.head();
    }

    pub(super) fn begin_function(&mut self) -> usize {
        self.push_builder(Function::default());
        self.reserve_function()
    }

    /// Stores the finished function, and returns what it captures.
    pub(super) fn end_function(&mut self, id: usize) -> Vec<(usize, &'a str)> {
        let Builder { mut function, labels, captures, .. } = self.builders.pop().expect("begun");
        for target in function.code.iter_mut().flat_map(Inst::targets_mut) {
            *target = labels[*target as usize];
        }
        self.program.functions[id] = function;
        captures
    }

    pub(super) fn push(&mut self, inst: Inst) {
        let span = self.context.span;
        self.instructions += 1;
        self.wanted.extend(match inst {
            Inst::Apply { builtin, .. } => Some(builtin.get().name),
            Inst::Arith { op, in_place: true, .. } => Some(op.builtin(true).get().name),
            _ => None,
        });
        let function = &mut self.builder().function;
        function.code.push(inst);
        function.spans.push(span);
    }

    pub(super) fn register(&mut self) -> Reg {
        let builder = self.builder();
        builder.free += 1;
        builder.function.registers = builder.function.registers.max(builder.free as usize);
        builder.free - 1
    }

    /// Runs `lower`, and frees the registers that it took.
    pub(super) fn briefly(&mut self, lower: impl FnOnce(&mut Self) -> Checked<()>) -> Checked<()> {
        let free = self.builder().free;
        lower(self)?;
        self.builder().free = free;
        Ok(())
    }

    pub(super) fn label(&mut self) -> Label {
        self.builder().labels.push(0);
        self.builder().labels.len() as Label - 1
    }

    pub(super) fn place(&mut self, label: Label) {
        let builder = self.builder();
        builder.labels[label as usize] = builder.function.code.len() as Pc;
    }

    pub(super) fn head(&mut self) {
        self.head_costing(0);
    }

    pub(super) fn head_costing(&mut self, cost: u32) {
        let entry = self.builder().function.entries as u32;
        self.builder().function.entries += 1;
        self.push(Inst::Head { entry, cost });
    }

    /// A loop whose body `lower` writes, given the label that starts the next round.
    pub(super) fn repeat(
        &mut self,
        lower: impl FnOnce(&mut Self, Label) -> Checked<()>,
    ) -> Checked<()> {
        let (again, start) = (self.label(), self.builder().function.code.len());
        self.place(again);
        self.head();
        lower(self, again)?;
        self.jump(again);
        let code = &mut self.builder().function.code[start..];
        let weight: u32 = code.iter().map(Inst::weight).sum();
        if let Inst::Head { cost, .. } = &mut code[0] {
            *cost = (weight / 4).clamp(1, 1000);
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, to: Label) {
        self.push(Inst::Jump { to });
    }

    /// Goes on if the test holds, and jumps otherwise.
    pub(super) fn unless(&mut self, test: Test, a: Reg, b: Reg, no: Label) {
        let yes = self.label();
        self.push(Inst::Branch { test, a, b, yes, no });
        self.place(yes);
    }

    pub(super) fn define(&mut self, inst: impl FnOnce(Reg) -> Inst) -> Reg {
        let dst = self.register();
        self.push(inst(dst));
        dst
    }

    pub(super) fn load(&mut self, value: Value) -> Reg {
        self.define(|dst| Inst::Const { dst, value })
    }

    pub(super) fn int(&mut self, int: i64) -> Reg {
        self.load(Value::int(int))
    }

    pub(super) fn copy(&mut self, src: Reg) -> Reg {
        self.define(|dst| Inst::Move { dst, src })
    }

    pub(super) fn arith(&mut self, op: Arith, a: Reg, b: Reg) -> Reg {
        self.define(|dst| Inst::Arith { dst, op, in_place: false, a, b })
    }

    /// `dst = dst + b`.
    pub(super) fn advance(&mut self, dst: Reg, b: Reg) {
        self.push(Inst::Arith { dst, op: Arith::Add, in_place: false, a: dst, b });
    }

    pub(super) fn apply(&mut self, name: &str, args: &[Reg]) -> Reg {
        self.apply_builtin(BuiltinId::named(name), args)
    }

    pub(super) fn apply_builtin(&mut self, builtin: BuiltinId, args: &[Reg]) -> Reg {
        self.define(|dst| Inst::Apply { dst, builtin, args: args.into() })
    }

    pub(super) fn return_none(&mut self) {
        let src = self.load(Value::NONE);
        self.push(Inst::Return { src });
    }

    pub(super) fn build(&mut self, item: &Item) -> Reg {
        let (name, items) = match item {
            Item::One(reg) => return *reg,
            Item::Tuple(items) => ("_tuple", items),
            Item::Split(items) => ("grundy_split", items),
        };
        let regs = self.build_each(items);
        self.apply(name, &regs)
    }

    pub(super) fn build_each(&mut self, items: &[Item]) -> Vec<Reg> {
        items.iter().map(|item| self.build(item)).collect()
    }
}
