//! Calls and generators. Frames are on a stack of their own, so recursion costs no native stack.

use grundy_core::{Error, Setting};

use super::{Frame, Machine};
use crate::code::Signature;
use crate::runtime::generator::{DELEGATED, FINISHED, REGISTERS, RUNNING, STATE};
use crate::runtime::{BuiltinId, Class, Fault, Kind, Res, Value, expected, fail, uncovered};

/// The steps of a call, beside those for its registers.
const CALL_WORK: usize = 30;
/// Each frame of depth counts as this many steps against the limit.
const DEPTH_WORK: u64 = 500;

impl Machine {
    /// Pushes a frame whose registers are unbound, and returns its base.
    #[inline]
    pub(super) fn push_frame(&mut self, function: usize) -> Res<usize> {
        let (base, registers) = (self.stack.len(), self.program.functions[function].registers);
        if base + registers > self.stack.capacity() || self.frames.len() == self.frames.capacity() {
            self.grow_stack(registers)?;
        }
        self.heap.charge(CALL_WORK + registers / 4)?;
        self.stack.resize(base + registers, Value::UNBOUND);
        self.frames.push(Frame { function: function as u32, pc: 0, base });
        Ok(base)
    }

    #[cold]
    fn grow_stack(&mut self, registers: usize) -> Res<()> {
        let depth = self.frames.len();
        if depth as u64 > (self.heap.work_limit / DEPTH_WORK).max(1000) {
            return Err(Error::limit(format!("the calls nest more than {depth} deep"))
                .with_remedy(
                    "if the recursion has a base case that it reaches, raise the limit with "
                        + Setting::Steps,
                )
                .into());
        }
        let (words, frames) = (self.stack.len() / 2 + registers + 64, depth / 2 + 16);
        let bytes = 8 * (self.stack.len() + words) + size_of::<Frame>() * (depth + frames);
        self.stack_memory.resize(bytes as u64)?;
        self.stack.reserve_exact(words);
        self.frames.reserve_exact(frames);
        Ok(())
    }

    pub(super) fn pop_frame(&mut self) {
        self.stack.truncate(self.frames.pop().expect("a frame is running").base);
    }

    /// Calls `callee` on the operands, of which the last have `names`. The result is `None` if
    /// a frame has been pushed, which will return it.
    pub fn begin_call(&mut self, callee: Value, names: &[String]) -> Res<Option<Value>> {
        if callee.is(Kind::Builtin) {
            let builtin = BuiltinId::of(callee);
            let twin = (!names.is_empty()).then(|| self.program.helpers.get(builtin.get().name));
            return match (twin, builtin.get().miscount(self.operands.len())) {
                (Some(Some(&twin)), _) => self.begin_call(twin, names),
                (Some(None), _) => uncovered("keywords in this call", "give the values in order"),
                (None, Some(wrong)) => fail(wrong, "give the values that Python's function takes"),
                (None, None) => self.apply(builtin),
            };
        }
        if !callee.is(Kind::Function) {
            return expected("a function to call", callee);
        }
        let (id, program) = (self.heap.get_count(callee, 0), std::rc::Rc::clone(&self.program));
        let Signature { names: plain, positional, rest, named, .. } =
            &program.functions[id].signature;
        if !names.is_empty()
            || *rest
            || *named
            || [plain.len(), *positional] != [self.operands.len(); 2]
        {
            self.bind(callee, &program.functions[id].signature, names)?;
        }
        let base = self.push_frame(id)?;
        self.stack[base] = callee;
        self.stack[base + 1..][..self.operands.len()].copy_from_slice(&self.operands);
        Ok(None)
    }

    /// A generator with the registers of the last frame, which goes on at `pc`.
    pub(super) fn new_generator(&mut self, pc: usize, closes: bool) -> Res {
        let registers = &self.stack[self.frames.last().expect("a frame is running").base..];
        let generator = self.heap.allocate(Kind::Generator, REGISTERS + registers.len())?;
        let (own, rest) = self.heap.fields_mut(generator).split_at_mut(REGISTERS);
        own.copy_from_slice(&[Value::count(pc), Value::bool(closes)]);
        rest.copy_from_slice(registers);
        Ok(generator)
    }

    /// Turns the operands into the values of the parameters, in order.
    fn bind(&mut self, callee: Value, signature: &Signature, names: &[String]) -> Res<()> {
        let unnamed = self.operands.len() - names.len();
        let surplus = self.operands.get(signature.positional..unnamed).unwrap_or(&[]);
        let rest = signature.rest.then(|| self.heap.object(Kind::Tuple, surplus)).transpose()?;
        let named = signature.named.then(|| self.heap.new_dict(Class::Plain, &[])).transpose()?;
        for (name, &value) in names.iter().zip(&self.operands[unnamed..]) {
            if let (Some(dict), None) = (named, signature.parameter(name)) {
                let key = self.heap.string(name)?;
                self.heap.insert(dict, key, value)?;
            }
        }
        let sources = signature.bind(unnamed, names);
        let sources = sources.or_else(|wrong| fail(wrong, "compare it with the `def`"))?;
        let given = self.operands.len();
        for (index, source) in sources.into_iter().enumerate() {
            let default = || self.heap.get(callee, 1 + index);
            self.operands.push(source.map_or_else(default, |source| self.operands[source]));
        }
        self.operands.drain(..given);
        self.operands.extend(rest.into_iter().chain(named));
        Ok(())
    }

    /// The same for `callee(*list, **named)`.
    pub(super) fn begin_spread(
        &mut self,
        callee: Value,
        list: Value,
        named: Option<Value>,
    ) -> Res<Option<Value>> {
        self.operands.clear();
        self.operands.extend_from_slice(self.heap.items(list));
        let mut names = Vec::new();
        for [name, value] in named.map_or(Ok(Vec::new()), |named| self.heap.pairs(named))? {
            names.push(self.heap.text(name)?.into());
            self.operands.push(value);
        }
        self.begin_call(callee, &names)
    }

    /// The same for a builtin.
    #[inline]
    pub(super) fn apply(&mut self, builtin: BuiltinId) -> Res<Option<Value>> {
        let result = match self.compiler.take_fault() {
            Some(fault) => Err(fault),
            None => (builtin.get().run)(&mut self.heap, &self.operands),
        };
        result.map(Some).or_else(|fault| self.recover(builtin, fault))
    }

    /// Hands a call that needs the user's code to the prelude.
    #[cold]
    fn recover(&mut self, builtin: BuiltinId, fault: Box<Fault>) -> Res<Option<Value>> {
        let twin = self.program.helpers.get(builtin.get().name).copied();
        let helper = match (&*fault, twin) {
            (Fault::Twin | Fault::Lazy(_), Some(twin)) => twin,
            (&Fault::Lazy(iterator), None) => {
                let arguments = self.heap.object(Kind::Tuple, &self.operands)?;
                self.operands = vec![builtin.value(), arguments, iterator];
                self.program.helpers["_retry"]
            }
            _ => return Err(fault),
        };
        self.begin_call(helper, &[])
    }

    /// Pushes the frame of a generator, unless it has finished.
    pub(super) fn resume(&mut self, generator: Value) -> Res<bool> {
        let pc = match self.heap.get(generator, STATE) {
            FINISHED => return Ok(false),
            RUNNING => {
                return uncovered("an iterator that loops over itself", "make a list of it first");
            }
            DELEGATED => {
                let hint = "write `for item in items: yield item` there";
                return uncovered("a generator that an unfinished `yield from` is reading", hint);
            }
            pc => pc.raw() as u32,
        };
        let base = self.push_frame(self.heap.get_count(self.heap.get(generator, REGISTERS), 0))?;
        self.stack[base..].copy_from_slice(&self.heap.fields(generator)[REGISTERS..]);
        self.frames.last_mut().expect("it was pushed").pc = pc;
        self.heap.set(generator, STATE, RUNNING);
        Ok(true)
    }

    /// Pops the last frame into `generator`, which will go on at `pc`.
    pub(super) fn suspend(&mut self, generator: Value, pc: usize) {
        let base = self.frames.last().expect("a frame is running").base;
        self.heap.fields_mut(generator)[REGISTERS..].copy_from_slice(&self.stack[base..]);
        self.heap.set(generator, STATE, Value::count(pc));
        self.pop_frame();
    }

    /// Pops the last frame, in which `generator` has come to its end.
    pub(super) fn finish(&mut self, generator: Value) {
        self.heap.set(generator, STATE, FINISHED);
        self.pop_frame();
    }
}
