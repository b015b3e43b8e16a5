//! Decides what to compile, and when to compile it again.

use super::context::{Code, Exit, Jit};
use super::typing::{self, Facts};
use super::{Seen, World};
use crate::code::Program;
use crate::liveness::Liveness;
use crate::machine::Engine;
use crate::runtime::{Fault, Heap, Kind, Value};

/// How often the interpreter passes a place before it is compiled: about a tenth of the cost.
const PATIENCE: u32 = 3000;
/// A function that has been called this often is compiled whole when one of its loops is hot.
const FREQUENT: u32 = 8;
/// The patience doubles each time, up to this many.
const MOST_COMPILATIONS: u32 = 12;
/// Liveness takes a bit for each instruction and register, and typing more.
const MOST_CELLS: usize = 1 << 22;

/// A place where native code can start.
#[derive(Default)]
struct Entry {
    code: Option<Code>,
    /// The passes without code, or the exits that other code might have avoided.
    heat: u32,
    compilations: u32,
    /// What each register has held here.
    registers: Vec<Seen>,
    /// What had been seen of them and of the function when the code was made.
    basis: Vec<Seen>,
}

struct Profile {
    seen: Vec<Seen>,
    entries: Vec<Entry>,
    liveness: Option<Liveness>,
}

pub struct Compiler {
    functions: Vec<Profile>,
    patience: Option<u32>,
    /// Whether the top level has run, so that most globals no longer change.
    has_loaded: bool,
    /// What a builtin that native code called has failed with.
    fault: Option<Box<Fault>>,
    jit: Option<Jit>,
}

impl Compiler {
    pub fn new(program: &Program, engine: Engine) -> Self {
        let profile = |function: &crate::code::Function| Profile {
            seen: vec![Seen::default(); function.code.len()],
            entries: (0..function.entries).map(|_| Entry::default()).collect(),
            liveness: None,
        };
        let patience = match engine {
            Engine::Adaptive => Some(PATIENCE),
            Engine::Interpreter => None,
            Engine::Eager => Some(2),
        };
        let functions = program.functions.iter().map(profile).collect();
        Self { functions, patience, has_loaded: false, fault: None, jit: None }
    }

    pub fn fix_globals(&mut self) {
        self.has_loaded = true;
    }

    #[inline]
    pub fn note(&mut self, function: usize, pc: usize, seen: Seen) {
        self.functions[function].seen[pc].0 |= seen.0;
    }

    /// Notes the arguments of a builtin.
    #[inline]
    pub fn note_call(&mut self, function: usize, pc: usize, heap: &Heap, arguments: &[Value]) {
        let (first, second) = match *arguments {
            [] => return,
            [only] => (only, Value::int(0)),
            [first, second, ..] => (first, second),
        };
        let is_odd = first.is(Kind::Str) && !heap.is_ascii(first) || !second.is_int();
        let seen =
            (u32::from(is_odd) * Seen::OTHER.0) | (u32::from(!first.is_int()) * Seen::BOOLEAN.0);
        self.note(function, pc, Seen(seen));
    }

    #[inline]
    pub fn take_fault(&mut self) -> Option<Box<Fault>> {
        self.fault.take()
    }

    /// Runs native code from `pc`, if there is some, and returns where the interpreter goes on.
    #[inline]
    pub fn enter(
        &mut self,
        program: &Program,
        function: usize,
        entry: usize,
        pc: usize,
        mut world: World,
    ) -> usize {
        let (Some(code), Some(jit)) = (self.functions[function].entries[entry].code, &self.jit)
        else {
            self.warm(program, function, entry, pc, &world);
            return pc;
        };
        let is_driver = function == program.driver && entry == 0;
        let end = is_driver.then(|| program.functions[function].code.len() - 1);
        match jit.run(code, &mut world, end, &mut self.fault) {
            Exit::Planned(at) => at,
            Exit::Surprised(at) => {
                self.heat_up(program, function, entry, pc, &world);
                at
            }
            Exit::OddResult(at) => {
                let dst = program.functions[function].code[at].written().expect("it has a result");
                self.note(function, at, Seen::value(world.registers[dst as usize]));
                self.heat_up(program, function, entry, pc, &world);
                at + 1
            }
            Exit::Declined => {
                self.warm(program, function, entry, pc, &world);
                pc
            }
        }
    }

    /// The interpreter has to go on from an entry itself.
    fn warm(&mut self, program: &Program, function: usize, index: usize, pc: usize, world: &World) {
        let (Some(patience), entry) = (self.patience, &mut self.functions[function].entries[index])
        else {
            return;
        };
        if entry.code.is_some() || entry.heat % 16 == 0 || entry.heat + 16 >= patience {
            entry.registers.resize(program.functions[function].registers, Seen::default());
            for (seen, &value) in entry.registers.iter_mut().zip(&*world.registers) {
                seen.0 |= Seen::value(value).0;
            }
        }
        self.heat_up(program, function, index, pc, world);
    }

    fn heat_up(
        &mut self,
        program: &Program,
        function: usize,
        index: usize,
        pc: usize,
        world: &World,
    ) {
        let entries = &mut self.functions[function].entries;
        let is_due_whole = entries[0].compilations == 0 && entries[0].heat >= FREQUENT;
        // Under a compiled start, a loop is only interpreted to the end of a call that paused.
        let reluctance = if index > 0 && entries[0].code.is_some() { 2 } else { 0 };
        let entry = &mut entries[index];
        entry.heat = entry.heat.wrapping_add(1);
        let patience = self.patience.unwrap_or(u32::MAX) << entry.compilations.max(reluctance);
        if entry.heat < patience || entry.compilations == MOST_COMPILATIONS {
            return;
        }
        entry.heat = 0;
        // Code for a loop takes in the loops around it, so each costs as much as the whole.
        if is_due_whole {
            entries.iter_mut().for_each(|entry| entry.heat = 0);
            self.compile(program, function, 0, 1, world);
        } else {
            self.compile(program, function, index, pc, world);
        }
    }

    /// Makes code for an entry, unless nothing has been learnt since it was last made.
    fn compile(
        &mut self,
        program: &Program,
        function: usize,
        index: usize,
        pc: usize,
        world: &World,
    ) {
        let Profile { seen, entries, liveness } = &mut self.functions[function];
        let (entry, function) = (&mut entries[index], &program.functions[function]);
        let basis = [&seen[..], &entry.registers].concat();
        if basis == entry.basis {
            return;
        }
        (entry.basis, entry.compilations) = (basis, entry.compilations + 1);
        self.jit = self.jit.take().or_else(Jit::new);
        let Some(jit) =
            self.jit.as_mut().filter(|_| function.code.len() * function.registers <= MOST_CELLS)
        else {
            entry.compilations = MOST_COMPILATIONS;
            return;
        };
        let fixed =
            |slot: usize| (self.has_loaded && !program.rebound[slot]).then(|| world.globals[slot]);
        let facts = Facts {
            function,
            seen,
            liveness: liveness.get_or_insert_with(|| Liveness::of(function)),
            globals: &(0..world.globals.len()).map(fixed).collect::<Vec<_>>(),
            dense_width: world.table.as_ref().map_or(0, |table| table.dense.width),
        };
        entry.code = jit.compile(&typing::type_region(&facts, pc, &entry.registers)).or(entry.code);
    }
}
