//! A copy of the machine that runs one instruction at a time, for a symbolic run to steer.

use std::rc::Rc;

use grundy_core::{Budget, Result};

use super::{Engine, Fuel, Machine, STACK};
use crate::code::{Program, Reg};
use crate::native::Compiler;
use crate::runtime::{Res, Value};

/// The last frame.
#[derive(Clone, Copy)]
pub struct Place {
    /// How many frames there are.
    pub depth: usize,
    pub function: usize,
    pub pc: usize,
}

impl Machine {
    /// The same rules and variables, with no call in progress and no native code.
    pub fn fork(&self, budget: &Budget) -> Result<Self> {
        Ok(Self {
            heap: self.heap.fork(budget)?,
            module: Rc::clone(&self.module),
            program: Rc::clone(&self.program),
            globals: self.globals.clone(),
            stack: Vec::new(),
            frames: Vec::new(),
            stack_memory: budget.reserve(STACK, 0)?,
            operands: Vec::new(),
            fuel: Fuel::new(budget),
            compiler: Compiler::new(&self.program, Engine::Interpreter),
        })
    }

    pub fn program(&self) -> Rc<Program> {
        Rc::clone(&self.program)
    }

    #[inline]
    pub fn place(&self) -> Place {
        let frame = self.frames.last().expect("a frame is running");
        Place { depth: self.frames.len(), function: frame.function as usize, pc: frame.pc as usize }
    }

    #[inline]
    pub fn go_to(&mut self, pc: usize) {
        self.frames.last_mut().expect("a frame is running").pc = pc as u32;
    }

    #[inline]
    pub fn register(&mut self, reg: Reg) -> &mut Value {
        &mut self.stack[self.frames.last().expect("a frame is running").base + reg as usize]
    }

    /// Runs the next instruction, which is no `Head`, no `Emit` and not the lowest `Return`.
    pub fn step(&mut self, program: &Program) -> Res<()> {
        let (level, frame) = (self.frames.len() - 1, self.frames[self.frames.len() - 1]);
        let mut pc = frame.pc as usize;
        self.run_frame::<true>(program, frame, &mut pc, false, None)?;
        if let Some(frame) = self.frames.get_mut(level) {
            frame.pc = pc as u32;
        }
        Ok(())
    }
}
